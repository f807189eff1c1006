package io.trialgate.domain.gate;

import io.trialgate.domain.results.SuiteResult;
import java.util.List;

/**
 * A gate's decision on a run, with its reasons and figures.
 *
 * @param partial whether a suite was left out, wholly or but for its critical cases
 * @param criticalFailures how many trials
 * @param suites those of which anything was planned, in the eval's order
 * @param judges of those suites
 */
public record Outcome(
        Decision decision,
        boolean partial,
        long criticalFailures,
        List<SuiteResult> suites,
        List<Reason> reasons,
        List<JudgeResult> judges,
        List<HoldoutResult> holdouts) {
    public Outcome {
        suites = List.copyOf(suites);
        reasons = List.copyOf(reasons);
        judges = List.copyOf(judges);
        holdouts = List.copyOf(holdouts);
    }
}
