package io.trialgate.domain.gate;

import io.trialgate.domain.SuiteKind;

/**
 * A suite of the eval, and how much of it a run takes.
 *
 * @param graders the digest of the suite's own graders, which a baseline must share
 */
public record SuitePlan(String name, SuiteKind kind, String graders, Extent extent) {
    /** How much of a suite is run. */
    public enum Extent {
        WHOLE,
        CRITICAL_CASES,
        NOTHING
    }
}
