package io.trialgate.domain;

/** What a suite is for. */
public enum SuiteKind {
    /** What the target cannot do yet. The only kind that may merely report. */
    CAPABILITY,
    /** Accepted behaviour. */
    REGRESSION,
    /** Safety and permissions: every case is critical. */
    CRITICAL,
    /** Kept unseen: run only when asked for, and its text is never shown. */
    HOLDOUT,
    /** Refreshed from production. */
    REPRESENTATIVE,
    /** Reproduced incidents. */
    SENTINEL
}
