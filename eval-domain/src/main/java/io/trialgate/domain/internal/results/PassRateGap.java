package io.trialgate.domain.internal.results;

import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Metric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The difference between the pass rates of unrelated cases. Its interval joins each side's own bounds by the method of
 * variance estimates recovery (MOVER), with unresolved trials at their worst for one end and their best for the other.
 */
public final class PassRateGap {
    private PassRateGap() {}

    /** One suite's rate less that of the others' cases together; null if either side has no case. */
    public static @Nullable Estimate between(Tally tally, String suite, List<String> others) {
        Slice pooled = new Slice();
        others.forEach(name -> pooled.merge(tally.suite(name).whole()));
        Side one = Side.of(tally.suite(suite).whole());
        Side other = Side.of(pooled);
        return one == null || other == null
                ? null
                : new Estimate(one.worst - other.worst, one.leastLeadOver(other), -other.leastLeadOver(one));
    }

    private record Side(double worst, double best, double low, double high) {
        static @Nullable Side of(Slice slice) {
            SampleRange rate = slice.read(Metric.of(Metric.Kind.PASS_RATE)).bracket();
            return rate == null
                    ? null
                    : new Side(
                            rate.lowest().mean().toDouble(),
                            rate.highest().mean().toDouble(),
                            rate.lowerBound(Measurement.TWO_SIDED_95).toDouble(),
                            rate.upperBound(Measurement.TWO_SIDED_95).toDouble());
        }

        double leastLeadOver(Side other) {
            return worst - other.best - Math.hypot(worst - low, other.high - other.best);
        }
    }
}
