package io.trialgate.domain.gate;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;

/** Follows a quick run's trials as they end, and says which of its cases are still needed. For one thread at a time. */
public interface NeededCases {
    /** Takes a case again, after trials of it have ended. */
    void update(String suite, CaseResult result);

    /** True if this case is still to be run. A critical one always is. */
    boolean needs(String suite, CaseLabel label);

    /** False if no case of this suite is needed but the critical ones. */
    boolean needsMoreOf(String suite);
}
