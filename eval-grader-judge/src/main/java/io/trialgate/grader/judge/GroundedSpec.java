package io.trialgate.grader.judge;

import io.trialgate.domain.value.Spec;

/** The options of {@link Judges#grounded}. */
public final class GroundedSpec extends JudgeSpec<GroundedSpec> {
    GroundedSpec(Spec keys) {
        super(keys, GroundedSpec::new);
    }

    /** The least share of supported claims that passes. By default, all must be supported. */
    public GroundedSpec min(double share) {
        return with("min", share);
    }
}
