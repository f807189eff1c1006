package io.trialgate.domain.gate;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;

/** Counts what a quick run left out, and estimates what that would have taken from the trials that ran. */
final class Savings {
    private long cases;
    private long casesRun;
    private long trialsRun;
    private long trialsLeftOut;
    private long calls;
    private Spend spent = Spend.NONE;

    void add(CaseResult result, boolean needed) {
        long before = trialsRun;
        for (Trial trial : result.trials()) {
            if (trial.status() != Status.NOT_RUN) {
                trialsRun++;
                // A target that states no usage was called all the same.
                calls += Math.max(1, trial.spend().replies());
                spent = spent.plus(trial.spend());
            } else if (!needed) {
                trialsLeftOut++;
            }
        }
        cases++;
        casesRun += trialsRun > before ? 1 : 0;
    }

    boolean any() {
        return trialsLeftOut > 0;
    }

    EarlyResult toResult(double risk, long seed) {
        double times = (double) trialsLeftOut / Math.max(1, trialsRun);
        boolean priced = spent.replies() > 0 && spent.unpriced() == 0;
        return new EarlyResult(
                cases,
                casesRun,
                risk,
                trialsRun == 0 ? trialsLeftOut : Math.round(calls * times),
                priced ? spent.cost().doubleValue() * times : null,
                seed);
    }
}
