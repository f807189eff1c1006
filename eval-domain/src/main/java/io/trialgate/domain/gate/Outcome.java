package io.trialgate.domain.gate;

import io.trialgate.domain.Status;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A gate's decision on a run, with its reasons and figures.
 *
 * @param partial whether a suite was left out, wholly or but for its critical cases
 * @param criticalFailures how many trials
 * @param suites those of which anything was planned, in the eval's order
 * @param judges of those suites
 * @param early what a quick run left out; null if it left nothing out, and for any other run
 */
public record Outcome(
        Decision decision,
        boolean partial,
        long criticalFailures,
        List<SuiteResult> suites,
        List<Reason> reasons,
        List<JudgeResult> judges,
        List<HoldoutResult> holdouts,
        @Nullable EarlyResult early) {
    public Outcome {
        suites = List.copyOf(suites);
        reasons = List.copyOf(reasons);
        judges = List.copyOf(judges);
        holdouts = List.copyOf(holdouts);
    }

    /** True if it was decided before every case had run. Such a run is never promoted. */
    public boolean isEarly() {
        return early != null;
    }

    /** True if a trial with this status is one that a quick run left out. It is then neither a failure nor an error. */
    public boolean isLeftOut(Status status) {
        return isEarly() && status == Status.NOT_RUN;
    }

    /** How many of these trials a quick run left out. */
    public long trialsLeftOut(Figures figures) {
        return isEarly() ? figures.count(Status.NOT_RUN) : 0;
    }

    /** How many trials the passes are counted against: all that were planned, but for those that a quick run left out. */
    public long trialsTaken(Figures figures) {
        return figures.trialCount() - trialsLeftOut(figures);
    }
}
