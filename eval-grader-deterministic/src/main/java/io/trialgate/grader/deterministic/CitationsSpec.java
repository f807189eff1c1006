package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#citations}. */
public final class CitationsSpec extends GraderSpec<CitationsSpec> {
    CitationsSpec(Spec keys) {
        super(keys, CitationsSpec::new);
    }

    /** Finds citations by this pattern, whose first group is the source's name. */
    public CitationsSpec pattern(String pattern) {
        return with("pattern", pattern);
    }

    /** An output that cites nothing passes. */
    public CitationsSpec allowingNone() {
        return with("allow_none", true);
    }
}
