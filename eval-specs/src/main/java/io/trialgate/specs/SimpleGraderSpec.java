package io.trialgate.specs;

import io.trialgate.domain.value.Spec;

/** A grader with no typed options but those that every grader has. */
public final class SimpleGraderSpec extends GraderSpec<SimpleGraderSpec> {
    SimpleGraderSpec(Spec keys) {
        super(keys, SimpleGraderSpec::new);
    }
}
