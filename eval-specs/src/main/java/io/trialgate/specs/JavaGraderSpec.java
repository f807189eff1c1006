package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.time.Duration;

/** The options of a grader that is your own Java code. */
public final class JavaGraderSpec extends GraderSpec<JavaGraderSpec> {
    /** Takes the keys that are set so far. */
    public JavaGraderSpec(Spec keys) {
        super(keys, JavaGraderSpec::new);
    }

    /** How long it may take for one trial, after which that is a grader error. By default, five minutes. */
    public JavaGraderSpec timeout(Duration timeout) {
        return withTime("timeout", timeout);
    }
}
