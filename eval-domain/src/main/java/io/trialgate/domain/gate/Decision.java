package io.trialgate.domain.gate;

/** The answer of one rule, or of the whole gate. */
public enum Decision {
    PASS,
    FAIL,
    /** What was observed does not settle it. Never a pass. */
    INCONCLUSIVE,
    /** There was nothing to decide: the run only reports. */
    UNGATED
}
