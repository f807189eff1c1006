package io.trialgate.domain.gate;

import io.trialgate.domain.SuiteKind;
import java.util.List;

/**
 * A suite of the eval, and how much of it a run takes.
 *
 * @param graders the digest of the suite's own graders, which a baseline must share
 * @param exposures of a holdout that the run takes, how often it has been run or shown, with this run; otherwise 0
 */
public record SuitePlan(String name, SuiteKind kind, String graders, Extent extent, long exposures) {
    public SuitePlan(String name, SuiteKind kind, String graders, Extent extent) {
        this(name, kind, graders, extent, 0);
    }

    /** True if these are the suites of a try, which shows a few outputs and decides nothing. */
    public static boolean areTried(List<SuitePlan> suites) {
        return suites.stream().anyMatch(suite -> suite.extent == Extent.TRIED);
    }

    /** How much of a suite is run. */
    public enum Extent {
        WHOLE,
        CRITICAL_CASES,
        /** The cases that a try chose, which may be none. */
        TRIED,
        NOTHING
    }
}
