package io.trialgate.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScriptedModelTest {
    private static Run run(ScriptedModel model) {
        return Trialgate.builder()
                .build()
                .run(Eval.builder("scripted")
                        .target(model, Identity.of("script", "1"))
                        .suite(Suite.regression("faq")
                                .cases(Case.of("Open?", "Yes"))
                                .grader(Graders.equalTo()))
                        .build());
    }

    @Test
    void itIsRetriedLikeAnyModel() {
        ScriptedModel model = ScriptedModel.answering(Map.of("Open?", "Yes")).failingFirst(Failure.environment("down"));
        run(model).requirePass();
        assertThat(model.requests()).hasSize(2);
    }

    @Test
    void aGapInTheScriptStopsTheRun() {
        assertThat(run(ScriptedModel.answering(Map.of())).stopped().orElseThrow())
                .contains("no answer to \"Open?\"");
    }

    @Test
    void aModelNeedsAnIdentity() {
        assertThatThrownBy(() -> Eval.builder("x").target(ScriptedModel.saying(""), new Identity(Map.of())))
                .hasMessageContaining("needs an identity");
    }
}
