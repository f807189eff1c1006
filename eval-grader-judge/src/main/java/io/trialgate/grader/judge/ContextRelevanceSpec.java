package io.trialgate.grader.judge;

import io.trialgate.domain.value.Spec;

/** The options of {@link Judges#contextRelevance()}. */
public final class ContextRelevanceSpec extends JudgeSpec<ContextRelevanceSpec> {
    ContextRelevanceSpec(Spec keys) {
        super(keys, ContextRelevanceSpec::new);
    }

    /** Counts only the first k passages. By default, all. */
    public ContextRelevanceSpec top(int k) {
        return with("k", k);
    }
}
