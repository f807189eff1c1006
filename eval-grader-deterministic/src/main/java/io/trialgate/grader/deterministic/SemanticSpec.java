package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#semantic}. */
public final class SemanticSpec extends GraderSpec<SemanticSpec> {
    SemanticSpec(Spec keys) {
        super(keys, SemanticSpec::new);
    }

    /** Asks this embedding model in place of the eval's. */
    public SemanticSpec embedding(Spec model) {
        return with("embedding", model);
    }
}
