package io.trialgate.grader.judge;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.TypedSpec;

/** The options of {@link Judges#dimension(String, int)}. */
public final class DimensionSpec extends TypedSpec<DimensionSpec> {
    DimensionSpec(Spec keys) {
        super(keys, DimensionSpec::new);
    }

    /** Reads what its scores mean from a file, or from {@code classpath:NAME}. */
    public DimensionSpec rubricFile(String path) {
        return with("rubric_file", path);
    }
}
