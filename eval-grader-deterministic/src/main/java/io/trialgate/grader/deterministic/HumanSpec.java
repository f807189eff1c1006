package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#human()}. */
public final class HumanSpec extends GraderSpec<HumanSpec> {
    HumanSpec(Spec keys) {
        super(keys, HumanSpec::new);
    }

    /** Reads what the reviewer is asked from a file, or from {@code classpath:NAME}. */
    public HumanSpec rubricFile(String path) {
        return with("rubric_file", path);
    }

    /** How many people must agree on a trial. By default, 1. */
    public HumanSpec reviewers(int people) {
        return with("reviewers", people);
    }
}
