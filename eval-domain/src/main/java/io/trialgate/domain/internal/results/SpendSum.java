package io.trialgate.domain.internal.results;

import io.trialgate.domain.Spend;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An exact running total of {@link Spend}. */
final class SpendSum {

    private long replies;
    private long tokens;
    private long uncounted;
    private BigDecimal cost = BigDecimal.ZERO;

    private long unpriced;

    void add(Spend spend) {
        add(spend.replies(), spend.tokens(), spend.uncounted(), spend.unpriced(), spend.cost());
    }

    void merge(SpendSum other) {
        add(other.replies, other.tokens, other.uncounted, other.unpriced, other.cost);
    }

    void clear() {
        replies = 0;
        tokens = 0;
        uncounted = 0;
        cost = BigDecimal.ZERO;
        unpriced = 0;
    }

    /** Returns the total tokens or cost; null unless there were replies and all of them stated it. */
    @Nullable
    BigDecimal whole(Metric.Kind kind) {
        return replies == 0 || repliesWithout(kind) > 0 ? null : known(kind);
    }

    Measurement read(Metric.Kind kind) {
        String what = kind == Metric.Kind.TOKENS ? "usage" : "cost";
        if (replies == 0 || (repliesWithout(kind) > 0 && known(kind).signum() == 0)) {
            return Measurement.unmeasured(
                    "no " + what + " was reported" + (replies > repliesWithout(kind) ? " for some replies" : ""));
        }
        Measurement known = Measurement.exactly(Fraction.of(known(kind)));
        return repliesWithout(kind) == 0
                ? known
                : known.lacking("no " + what + " is known for " + Words.count(repliesWithout(kind), "call"), true);
    }

    private BigDecimal known(Metric.Kind kind) {
        return kind == Metric.Kind.TOKENS ? BigDecimal.valueOf(tokens) : cost.stripTrailingZeros();
    }

    private long repliesWithout(Metric.Kind kind) {
        return kind == Metric.Kind.TOKENS ? uncounted : unpriced;
    }

    private void add(long moreReplies, long moreTokens, long moreUncounted, long moreUnpriced, BigDecimal moreCost) {
        replies += moreReplies;
        tokens += moreTokens;
        uncounted += moreUncounted;
        unpriced += moreUnpriced;
        cost = cost.add(moreCost);
    }
}
