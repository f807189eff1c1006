package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.math.BigDecimal;
import java.util.Optional;

/** Holds back the trials that a cost limit may not allow. Thread-safe. */
final class Budget {
    private CostLimit limit;
    private int underWay;
    private long refused;

    Budget(BigDecimal limit, BigDecimal spentEarlier) {
        this.limit = new CostLimit(limit, spentEarlier, CostLimit.Charge.NONE);
    }

    /** Waits until it is known whether this trial can be afforded. Critical trials always can. */
    synchronized boolean admit(PendingTrial trial) throws InterruptedException {
        if (!trial.label().critical()) {
            while (limit.mustWaitFor(underWay)) {
                wait();
            }
            if (limit.reached()) {
                refused++;
                return false;
            }
        }
        underWay++;
        return true;
    }

    synchronized void charge(FinishedTrial finished) {
        underWay--;
        limit = limit.plus(finished.charge());
        notifyAll();
    }

    /** What the user should hear, if trials were left out. */
    synchronized Optional<String> costLimitWarning() {
        String why = limit.charges().blind()
                ? "a reply did not state its usage or cost, so the cost limit could not be kept"
                : "the cost limit of " + limit.limit().toPlainString() + " was reached at "
                        + Words.decimal(limit.spent());
        return refused == 0 ? Optional.empty() : Optional.of(why + "; " + Words.count(refused, "trial") + " not run");
    }
}
