package io.trialgate.domain;

import java.math.BigDecimal;

/**
 * A limit on a run's cost, and how near it is. A trial's cost is known only afterwards, so each one under way is reckoned
 * at the mean so far, and the first runs alone.
 *
 * @param earlier what earlier segments cost
 * @param charges what this segment's trials have cost
 */
public record CostLimit(BigDecimal limit, BigDecimal earlier, Charge charges) {
    /**
     * What some trials cost.
     *
     * @param trials how many of them had a reply to pay for
     * @param blind whether a reply did not state its cost
     */
    public record Charge(BigDecimal cost, long trials, boolean blind) {
        public static final Charge NONE = new Charge(BigDecimal.ZERO, 0, false);

        /** The charge for one trial, from the spend before and after it. */
        public static Charge between(Spend before, Spend after) {
            return after.replies() > before.replies()
                    ? new Charge(after.cost().subtract(before.cost()), 1, after.unpriced() > before.unpriced())
                    : NONE;
        }

        /** What so many more trials like these would cost; without bound, if none has shown its cost yet. */
        public double expectedOf(int more) {
            if (more == 0) {
                return 0;
            }
            return trials == 0 ? Double.POSITIVE_INFINITY : more * cost.doubleValue() / trials;
        }

        public Charge plus(Charge other) {
            return new Charge(cost.add(other.cost), trials + other.trials, blind || other.blind);
        }
    }

    public CostLimit plus(Charge charge) {
        return new CostLimit(limit, earlier, charges.plus(charge));
    }

    public BigDecimal spent() {
        return earlier.add(charges.cost);
    }

    /** Whether only critical trials may still start. */
    public boolean reached() {
        return charges.blind || spent().compareTo(limit) >= 0;
    }

    /** Whether the next trial must wait for one of those under way to end, before it is known if it can be afforded. */
    public boolean mustWaitFor(int underWay) {
        return underWay > 0 && mustWaitToSpend(charges.expectedOf(underWay + 1));
    }

    /** The same, where the trials under way and the next one are expected to cost this much together. */
    public boolean mustWaitToSpend(double expected) {
        return !reached() && spent().doubleValue() + expected > limit.doubleValue();
    }
}
