package com.example;

import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.testkit.EvalTests;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class ReleaseTest {
    @TestFactory
    Stream<DynamicNode> release() throws IOException {
        try (StandInModel model = StandInModel.start()) {
            OrderReader reader = OrderReader.create(model.address(), "unused");
            return EvalTests.of(Eval.fromResource("evals/orders.yaml")
                    .target(Target.of(task -> reader.read(task.text())), Identity.of("model", "stand-in"))
                    .build());
        }
    }

    /** The same eval with no service in between: Trialgate's own client calls the model. */
    @TestFactory
    Stream<DynamicNode> modelAlone() throws IOException {
        try (StandInModel model = StandInModel.start()) {
            return EvalTests.of(Eval.fromResource("evals/orders.yaml")
                    .target(Spec.type("openai").with("model", "stand-in").with("base_url", model.address()))
                    .targetOption("system", OrderReader.INSTRUCTIONS)
                    .build());
        }
    }
}
