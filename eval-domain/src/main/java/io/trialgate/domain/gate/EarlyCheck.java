package io.trialgate.domain.gate;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.internal.results.CaseScore;

/** Follows one of a gate's demands on one suite while its trials end, and says which cases it still needs. */
interface EarlyCheck {
    /** Takes each of the suite's cases once, as it stands before any is updated. */
    void add(CaseLabel label, CaseScore score);

    /** Takes a case again, after trials of it have ended. */
    default void update(CaseLabel label, CaseScore score) {
        add(label, score);
    }

    /** The verdict that the trials so far settle; inconclusive while more are needed. */
    Decision verdict();

    /** True if the verdict may depend on this case. */
    boolean covers(CaseLabel label);
}
