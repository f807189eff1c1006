package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.export;
import static io.trialgate.runtime.Evals.open;
import static io.trialgate.runtime.Evals.statuses;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.gate.Decision;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What users have stored opens in every later release. Never write this store again once its format is released. */
class FormatOneTest {
    private static final Path STORE = Path.of("src/test/stores/format-1");

    @Test
    void aStoreOfFormatOneOpensWhole() throws IOException {
        Run run = open(STORE).find("latest");
        assertThat(run.decision()).isEqualTo(Decision.FAIL);
        assertThat(run.stopped()).isEmpty();
        assertThat(statuses(run)).containsExactly("faq/right PASSED", "faq/wrong FAILED", "faq/lost NOT_RUN");
        assertThat(run.trials().map(trial -> trial.output().text())).containsExactly("yes", "no", "");
        assertThat(run.trials().map(trial -> trial.testCase().expected().text()))
                .containsOnly("yes");
        assertThat(run.examples().get(0).cause()).contains("yes", "no");
        assertThat(export(run)).contains("right", "wrong", "lost");
    }
}
