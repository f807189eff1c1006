package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.TrialRecord;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The value of a secret variable stays out of the store, wherever it turns up. */
class SecretVariablesTest {
    private static final String KEY = "plain-words-with-no-telling-form";

    private final Trialgate trialgate = Trialgate.builder().build();

    @TempDir
    Path path;

    @Test
    void itIsRemovedFromARecordedOutputAfterGrading() throws Exception {
        new EvalFolder(path)
                .eval(
                        "{type: recorded}",
                        "graders: [{type: contains, value: telling}, {type: equals, value: x}]",
                        "{`id`: `a`, `output`: `use " + KEY + "`}");

        Run run = trialgate.run(eval());

        TrialRecord trial = run.trials().findFirst().orElseThrow();
        assertThat(trial.trial().grades())
                .extracting(each -> each.grade().passed())
                .containsExactly(true, false);
        assertThat(trial.toString()).contains("[secret OPENAI_API_KEY]").doesNotContain(KEY);
    }

    @Test
    void itIsRefusedInAPrompt() throws Exception {
        new EvalFolder(path)
                .eval(
                        "{type: openai, model: m, base_url: 'http://127.0.0.1:9/v1', api_key_env: OPENAI_API_KEY, system: 'Use "
                                + KEY + "'}",
                        "graders: [equals]",
                        "{`input`: `a`, `expected`: `a`}");

        assertThatThrownBy(() -> trialgate.run(eval()))
                .hasMessageContaining("the value of the variable OPENAI_API_KEY");
        assertThat(trialgate.runs()).isEmpty();
    }

    private Eval eval() {
        return Eval.from(path.resolve("eval.yaml"))
                .variables(Map.of("OPENAI_API_KEY", KEY))
                .build();
    }
}
