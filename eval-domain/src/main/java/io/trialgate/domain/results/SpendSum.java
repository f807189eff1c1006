package io.trialgate.domain.results;

import io.trialgate.domain.Spend;
import io.trialgate.domain.statistics.Fraction;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A running {@link Spend}, which is exact and allocates nothing for costs of up to twelve decimals. */
final class SpendSum {
    private static final int DECIMALS = 12;
    private static final double UNITS_IN_ONE = 1e12;
    /** With the decimals, fifteen digits, which a double holds exactly. */
    private static final int WHOLE_DIGITS = 3;

    private static final long MOST_UNITS = Long.MAX_VALUE / 2;

    private long replies;
    private long tokens;
    private long uncounted;
    private long costUnits;
    /** What does not fit the units. */
    private BigDecimal otherCost = BigDecimal.ZERO;

    private long unpriced;

    void add(Spend spend) {
        add(spend.replies(), spend.tokens(), spend.uncounted(), spend.unpriced());
        BigDecimal cost = spend.cost();
        if (cost.signum() > 0 && cost.scale() <= DECIMALS && cost.precision() - (long) cost.scale() <= WHOLE_DIGITS) {
            // Every other way to a BigDecimal's digits allocates.
            addCost(Math.round(cost.doubleValue() * UNITS_IN_ONE), BigDecimal.ZERO);
        } else {
            addCost(0, cost);
        }
    }

    void merge(SpendSum other) {
        add(other.replies, other.tokens, other.uncounted, other.unpriced);
        addCost(other.costUnits, other.otherCost);
    }

    void clear() {
        replies = 0;
        tokens = 0;
        uncounted = 0;
        costUnits = 0;
        otherCost = BigDecimal.ZERO;
        unpriced = 0;
    }

    /** Null unless there were replies and all stated it. */
    @Nullable
    BigDecimal whole(Metric.Kind kind) {
        return replies == 0 || silent(kind) > 0 ? null : known(kind);
    }

    Reading read(Metric.Kind kind) {
        String what = kind == Metric.Kind.TOKENS ? "usage" : "cost";
        if (replies == 0 || (silent(kind) > 0 && known(kind).signum() == 0)) {
            return Reading.unmeasured(
                    "no " + what + " was reported" + (replies > silent(kind) ? " for some replies" : ""));
        }
        Reading known = Reading.exactly(Fraction.of(known(kind)));
        return silent(kind) == 0
                ? known
                : known.lacking("no " + what + " is known for " + Words.count(silent(kind), "call"), true);
    }

    private BigDecimal known(Metric.Kind kind) {
        return kind == Metric.Kind.TOKENS ? BigDecimal.valueOf(tokens) : cost().stripTrailingZeros();
    }

    private long silent(Metric.Kind kind) {
        return kind == Metric.Kind.TOKENS ? uncounted : unpriced;
    }

    private void add(long moreReplies, long moreTokens, long moreUncounted, long moreUnpriced) {
        replies += moreReplies;
        tokens += moreTokens;
        uncounted += moreUncounted;
        unpriced += moreUnpriced;
    }

    private void addCost(long moreUnits, BigDecimal moreOther) {
        costUnits += moreUnits;
        if (moreOther.signum() != 0) {
            otherCost = otherCost.add(moreOther);
        }
        if (costUnits > MOST_UNITS) {
            otherCost = cost();
            costUnits = 0;
        }
    }

    private BigDecimal cost() {
        return otherCost.add(BigDecimal.valueOf(costUnits, DECIMALS));
    }
}
