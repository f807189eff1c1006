package io.trialgate.domain.results;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import java.util.List;

/**
 * How the trials of one case ended in one run.
 *
 * @param criticalFailure whether one of them fails the gate whatever the rules say
 */
public record Passes(int passed, int failed, int unresolved, boolean criticalFailure) {
    /** Counts a case's trials. */
    public static Passes of(CaseResult result) {
        int passed = 0;
        int failed = 0;
        for (Trial trial : result.trials()) {
            passed += trial.status() == Status.PASSED ? 1 : 0;
            failed += trial.status().isFailure() ? 1 : 0;
        }
        return new Passes(passed, failed, result.trials().size() - passed - failed, result.hasCriticalFailure());
    }

    /** True if one of these {@linkplain #isBelow is below} another. */
    public static boolean disagree(List<Passes> results) {
        List<Passes> distinct = results.stream().distinct().toList();
        return distinct.stream().anyMatch(one -> distinct.stream().anyMatch(one::isBelow));
    }

    /** How many trials were planned. */
    public int trials() {
        return passed + failed + unresolved;
    }

    /** True if this pass rate is lower than the other, however their unresolved trials would have ended. */
    public boolean isBelow(Passes other) {
        return (long) (passed + unresolved) * other.trials() < (long) other.passed * trials();
    }
}
