package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#number()}. */
public final class NumberSpec extends GraderSpec<NumberSpec> {
    NumberSpec(Spec keys) {
        super(keys, NumberSpec::new);
    }

    /** By how much the numbers may differ. */
    public NumberSpec tolerance(double difference) {
        return with("tolerance", difference);
    }

    /** By what share of the answer key they may differ, such as 0.01. */
    public NumberSpec relativeTolerance(double share) {
        return with("relative_tolerance", share);
    }
}
