package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#contains()}. */
public final class ContainsSpec extends GraderSpec<ContainsSpec> {
    ContainsSpec(Spec keys) {
        super(keys, ContainsSpec::new);
    }

    /** Takes upper and lower case for the same. */
    public ContainsSpec ignoringCase() {
        return with("ignore_case", true);
    }

    /** One item of a list is enough. By default, all must be there. */
    public ContainsSpec any() {
        return with("any", true);
    }

    /** Looks for the characters as they are, also inside a longer number. */
    public ContainsSpec exact() {
        return with("exact", true);
    }
}
