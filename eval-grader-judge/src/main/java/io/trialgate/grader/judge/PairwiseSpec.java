package io.trialgate.grader.judge;

import io.trialgate.domain.value.Spec;

/** The options of {@link Judges#pairwise()}. */
public final class PairwiseSpec extends JudgeSpec<PairwiseSpec> {
    PairwiseSpec(Spec keys) {
        super(keys, PairwiseSpec::new);
    }

    /** Compares with the baseline's output. By default, with the answer key. */
    public PairwiseSpec againstBaseline() {
        return with("against", "baseline");
    }

    /** Passes an output that loses in one order only. By default, it waits for review. */
    public PairwiseSpec passingOnDisagreement() {
        return with("on_disagreement", "pass");
    }

    /** Fails an output that loses in one order only. By default, it waits for review. */
    public PairwiseSpec failingOnDisagreement() {
        return with("on_disagreement", "fail");
    }
}
