package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#equalTo}. */
public final class EqualsSpec extends GraderSpec<EqualsSpec> {
    EqualsSpec(Spec keys) {
        super(keys, EqualsSpec::new);
    }

    /** Takes upper and lower case for the same. */
    public EqualsSpec ignoringCase() {
        return with("ignore_case", true);
    }

    /** Ignores case, width, spacing, a leading article and most punctuation. */
    public EqualsSpec normalized() {
        return with("normalize", true);
    }

    /** Compares the characters as they are, with no trimming. */
    public EqualsSpec exact() {
        return with("exact", true);
    }
}
