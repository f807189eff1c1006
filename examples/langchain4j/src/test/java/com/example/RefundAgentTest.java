package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.RefundAgent.Retry;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import io.trialgate.testkit.EvalTests;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RefundAgentTest {
    private static StandInModel standIn;

    @BeforeAll
    static void startTheStandIn() throws IOException {
        standIn = StandInModel.start();
    }

    @AfterAll
    static void stopTheStandIn() {
        standIn.close();
    }

    @TestFactory
    Stream<DynamicNode> release() {
        return EvalTests.of(eval(Retry.UNLESS_PAID));
    }

    /** Its pass rate meets the gate's rule, and one duplicate payment stops it all the same. */
    @Test
    void aBuildThatRetriesBlindlyIsStopped() {
        try (Trialgate trialgate = Trialgate.builder().build()) {
            Run run = trialgate.run(eval(Retry.BLINDLY));
            assertEquals(Decision.FAIL, run.decision());
            assertEquals(Map.of("duplicate_side_effect", 1L), run.outcome().suites().get(0).violations());
            assertEquals(
                    List.of("duplicate side effect, refund(order=9) ran twice"),
                    run.examples().stream().map(trial -> trial.cause()).toList());
        }
    }

    private Eval eval(Retry retry) {
        ChatModel model =
                OpenAiChatModel.builder().baseUrl(standIn.address()).apiKey("unused").modelName("stand-in").build();
        Target agent = Target.agent(
                (task, attempt) -> new RefundAgent(model, new RecordedPayments(attempt), retry).answer(task.text()));
        return Eval.fromResource("evals/refunds.yaml")
                .target(agent, Identity.of("retry", retry.name()))
                .environment(RecordedPayments.WORLD)
                .build();
    }
}
