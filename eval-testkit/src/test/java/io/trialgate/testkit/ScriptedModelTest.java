package io.trialgate.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.ToolCall;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import java.util.List;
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
    void everyTrialMakesTheScriptedCallsInOrder() {
        ScriptedModel model = ScriptedModel.answering(result -> "Order 7: " + result)
                .callingFirst("find", Map.of())
                .callingFirst("refund", Map.of("order", 7));
        Run run = Trialgate.builder()
                .build()
                .run(Eval.builder("scripted")
                        .target(model, Identity.of("script", "1"))
                        .tool(Tool.read("find", "Find the order."))
                        .tool(Tool.write("refund", "Refund it.")
                                .parameter("order", "integer")
                                .with("result", "paid"))
                        .suite(Suite.regression("refunds")
                                .cases(Case.of("Refund me.", "Order 7: paid"))
                                .trials(3)
                                .grader(Graders.equalTo()))
                        .build());
        assertThat(run.requirePass()
                        .trials()
                        .map(trial -> trial.evidence().toolCalls().stream()
                                .map(ToolCall::signature)
                                .toList()))
                .hasSize(3)
                .containsOnly(List.of("find()", "refund(order=7)"));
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
