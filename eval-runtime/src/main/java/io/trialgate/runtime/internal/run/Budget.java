package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * Keeps a run's cost near a limit. A trial's cost is known only afterwards, so each one under way is reckoned at the mean
 * so far, and the first runs alone. Thread-safe.
 */
final class Budget {
    private final BigDecimal limit;
    private BigDecimal spent;
    private BigDecimal spentHere = BigDecimal.ZERO;
    private long priced;
    private int underWay;
    private boolean blind;
    private long refused;

    Budget(BigDecimal limit, BigDecimal spentEarlier) {
        this.limit = limit;
        this.spent = spentEarlier;
    }

    /** Waits until it is known whether this trial can be afforded. Critical trials always can. */
    synchronized boolean admit(Work work) throws InterruptedException {
        if (!work.label().critical()) {
            while (!isSpent() && underWay > 0 && !hasRoomForAnother()) {
                wait();
            }
            if (isSpent()) {
                refused++;
                return false;
            }
        }
        underWay++;
        return true;
    }

    synchronized void charge(Work.Done done) {
        underWay--;
        boolean cached = done.evidence().notes().get(ModelLoop.CACHED).isTrue();
        Spend before = payable(done.work().earlier(), cached);
        Spend after = payable(done.trial(), cached);
        if (after.replies() > before.replies()) {
            BigDecimal cost = after.cost().subtract(before.cost());
            blind |= after.unpriced() > before.unpriced();
            spent = spent.add(cost);
            spentHere = spentHere.add(cost);
            priced++;
        }
        notifyAll();
    }

    /** What the user should hear, if trials were left out. */
    synchronized Optional<String> shortfall() {
        String why = blind
                ? "a reply did not state its usage or cost, so the cost limit could not be kept"
                : "the cost limit of " + limit.toPlainString() + " was reached at "
                        + spent.stripTrailingZeros().toPlainString();
        return refused == 0 ? Optional.empty() : Optional.of(why + "; " + Words.count(refused, "trial") + " not run");
    }

    /** A cached answer is free, but judging it is not. */
    private static Spend payable(Trial trial, boolean cached) {
        return cached
                ? trial.grades().stream().map(each -> each.grade().spend()).reduce(Spend.NONE, Spend::plus)
                : trial.spend();
    }

    private boolean isSpent() {
        return blind || spent.compareTo(limit) >= 0;
    }

    private boolean hasRoomForAnother() {
        return priced > 0
                && spent.doubleValue() + (underWay + 1) * spentHere.doubleValue() / priced <= limit.doubleValue();
    }
}
