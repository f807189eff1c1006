package com.example;

import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.testkit.EvalTests;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest
class ReleaseTest {
    private static final StandInModel MODEL = new StandInModel();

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
    Stream<DynamicNode> release(@Autowired Triage triage) {
        return EvalTests.ofResource("evals/triage.yaml", Target.of(task -> triage.route(task.text())));
    }

    /** The same eval with no service in between: Trialgate's own client calls the model. */
    @TestFactory
    Stream<DynamicNode> modelAlone() {
        return EvalTests.of(Eval.fromResource("evals/triage.yaml")
                .target(Spec.type("openai").with("model", "stand-in").with("base_url", MODEL.address()))
                .targetOption("system", Triage.INSTRUCTIONS)
                .build());
    }
}
