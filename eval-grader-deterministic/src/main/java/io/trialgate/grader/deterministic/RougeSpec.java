package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#rouge}. */
public final class RougeSpec extends GraderSpec<RougeSpec> {
    RougeSpec(Spec keys) {
        super(keys, RougeSpec::new);
    }

    /** Counts shared words: ROUGE-1. */
    public RougeSpec unigrams() {
        return with("variant", "rouge-1");
    }

    /** Counts shared pairs of words: ROUGE-2. */
    public RougeSpec bigrams() {
        return with("variant", "rouge-2");
    }
}
