package io.trialgate.domain.results;

import io.trialgate.domain.Spend;
import io.trialgate.domain.statistics.Fraction;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A running {@link Spend}, which allocates only to add a cost. */
final class SpendSum {
    private long replies;
    private long tokens;
    private long uncounted;
    private BigDecimal cost = BigDecimal.ZERO;
    private long unpriced;

    void add(Spend spend) {
        add(spend.replies(), spend.tokens(), spend.uncounted(), spend.cost(), spend.unpriced());
    }

    void merge(SpendSum other) {
        add(other.replies, other.tokens, other.uncounted, other.cost, other.unpriced);
    }

    void clear() {
        replies = 0;
        tokens = 0;
        uncounted = 0;
        cost = BigDecimal.ZERO;
        unpriced = 0;
    }

    /** Null unless there were replies and all stated it. */
    @Nullable BigDecimal whole(Metric.Kind kind) {
        return replies == 0 || silent(kind) > 0 ? null : known(kind);
    }

    Reading read(Metric.Kind kind) {
        String what = kind == Metric.Kind.TOKENS ? "usage" : "cost";
        if (replies == 0 || (silent(kind) > 0 && known(kind).signum() == 0)) {
            return Reading.unmeasured("no " + what + " was reported" + (replies > silent(kind) ? " for some replies" : ""));
        }
        Reading known = Reading.exactly(Fraction.of(known(kind)));
        return silent(kind) == 0 ? known : known.lacking("no " + what + " is known for " + Words.count(silent(kind), "call"), true);
    }

    private BigDecimal known(Metric.Kind kind) {
        return kind == Metric.Kind.TOKENS ? BigDecimal.valueOf(tokens) : cost.stripTrailingZeros();
    }

    private long silent(Metric.Kind kind) {
        return kind == Metric.Kind.TOKENS ? uncounted : unpriced;
    }

    private void add(long moreReplies, long moreTokens, long moreUncounted, BigDecimal moreCost, long moreUnpriced) {
        replies += moreReplies;
        tokens += moreTokens;
        uncounted += moreUncounted;
        unpriced += moreUnpriced;
        if (moreCost.signum() != 0) {
            cost = cost.add(moreCost);
        }
    }
}
