package io.trialgate.specs;

import io.trialgate.domain.value.Spec;

/**
 * The options of a target or a model that is given as a Java object. A target that is no model has only those of {@link
 * LiveSpec}.
 */
public final class JavaSpec extends ModelSpec<JavaSpec> {
    /** Starts from the keys that are set so far. */
    public JavaSpec(Spec keys) {
        super(keys, JavaSpec::new);
    }
}
