package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#choice}. */
public final class ChoiceSpec extends GraderSpec<ChoiceSpec> {
    ChoiceSpec(Spec keys) {
        super(keys, ChoiceSpec::new);
    }

    /** Counts the first conclusion of an output that has several. By default, the last counts. */
    public ChoiceSpec pickingFirst() {
        return with("pick", "first");
    }
}
