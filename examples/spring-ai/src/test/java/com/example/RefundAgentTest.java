package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.RefundAgent.Retry;
import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import io.trialgate.testkit.EvalTests;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest
class RefundAgentTest {
    private static final StandInModel MODEL = new StandInModel();

    @Autowired
    ChatClient.Builder clients;

    /** Remove this to test against the real model. */
    @DynamicPropertySource
    static void useTheStandIn(DynamicPropertyRegistry properties) {
        properties.add("spring.ai.openai.base-url", MODEL::address);
        properties.add("spring.ai.openai.api-key", () -> "unused");
    }

    @AfterAll
    static void stopTheStandIn() {
        MODEL.close();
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
        ChatClient chat = clients.build();
        Target agent = Target.agent(
                (task, attempt) -> new RefundAgent(chat, new RecordedPayments(attempt), retry).answer(task.text()));
        return Eval.fromResource("evals/refunds.yaml")
                .target(agent, Identity.of("retry", retry.name()))
                .environment(RecordedPayments.WORLD)
                .build();
    }
}
