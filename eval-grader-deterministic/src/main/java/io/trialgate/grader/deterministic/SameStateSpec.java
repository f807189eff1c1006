package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#sameState}. */
public final class SameStateSpec extends GraderSpec<SameStateSpec> {
    SameStateSpec(Spec keys) {
        super(keys, SameStateSpec::new);
    }

    /** Lists match in any order. The rows of a SQLite table always do. */
    public SameStateSpec inAnyOrder() {
        return with("any_order", true);
    }
}
