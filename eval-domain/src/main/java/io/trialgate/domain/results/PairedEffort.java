package io.trialgate.domain.results;

import io.trialgate.domain.statistics.Fraction;
import io.trialgate.domain.statistics.Histogram;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The change in tokens, cost and latency over the cases that ran in full on both sides. */
final class PairedEffort {
    private final Histogram latenciesBefore = new Histogram();
    private final Histogram latenciesAfter = new Histogram();
    private boolean timed = true;
    // Null from the first case on that lacks them on either side.
    private @Nullable BigDecimal tokens = BigDecimal.ZERO;
    private @Nullable BigDecimal cost = BigDecimal.ZERO;

    void add(ScoreSummary before, ScoreSummary after, long[] millisBefore, long[] millisAfter) {
        tokens = changed(tokens, before.tokens(), after.tokens());
        cost = changed(cost, before.cost(), after.cost());
        timed &= millisBefore.length > 0 && millisAfter.length > 0;
        for (long millis : millisBefore) {
            latenciesBefore.add(millis);
        }
        for (long millis : millisAfter) {
            latenciesAfter.add(millis);
        }
    }

    Measurement read(Metric metric) {
        BigDecimal change = metric.kind() == Metric.Kind.TOKENS ? tokens : cost;
        if (metric.isLatency() && timed) {
            return Measurement.exactly(latenciesAfter
                    .percentile(metric.percentile())
                    .minus(latenciesBefore.percentile(metric.percentile())));
        }
        return metric.isLatency() || change == null
                ? Measurement.unmeasured("it is not known for every case in both this run and the baseline")
                : Measurement.exactly(Fraction.of(change));
    }

    private static @Nullable BigDecimal changed(
            @Nullable BigDecimal sum, @Nullable BigDecimal before, @Nullable BigDecimal after) {
        return sum == null || before == null || after == null
                ? null
                : sum.add(after).subtract(before);
    }
}
