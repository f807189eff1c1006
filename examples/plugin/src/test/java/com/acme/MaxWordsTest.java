package com.acme;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.testkit.contract.GraderContract;
import io.trialgate.testkit.contract.ProviderContract;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class MaxWordsTest {
    private static final Spec MAX_WORDS = Spec.type("max_words").with("limit", 3);

    @TestFactory
    Stream<DynamicNode> provider() {
        return ProviderContract.of(new MaxWordsProvider(), MAX_WORDS);
    }

    @TestFactory
    Stream<DynamicNode> grader() {
        return GraderContract.of(
                new MaxWordsProvider(),
                MAX_WORDS,
                Case.builder().input("Be brief.").build(),
                Response.of("I will."),
                Response.of("I will do my very best."));
    }
}
