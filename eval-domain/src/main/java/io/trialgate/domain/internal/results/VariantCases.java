package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseResult;
import java.util.function.BiConsumer;

/** One variant's cases as they stand. They can be read any number of times. */
public interface VariantCases {
    /** Gives each planned case, with its suite, to {@code action}. */
    void forEach(BiConsumer<GradedSuite, CaseResult> action);
}
