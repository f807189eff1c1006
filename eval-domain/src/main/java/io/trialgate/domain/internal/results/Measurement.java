package io.trialgate.domain.internal.results;

import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Moments;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.results.Times;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Words;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.jspecify.annotations.Nullable;

/** A metric's exact value, and what is unknown about it.
 *
 * @param value null if it was not measured
 * @param bracket for a mean over cases
 * @param gap why it was not measured, or what it leaves out; with a gap, no rule can pass
 * @param mayGrow whether it is a total that the gap can only add to
 */
public record Measurement(
        @Nullable Fraction value,
        @Nullable SampleRange bracket,
        @Nullable String gap,
        boolean mayGrow) {
    static final double TWO_SIDED_95 = 0.975;
    /** The mixture is tightest at about ten times this many clusters. */
    private static final double MIXTURE_SCALE = 10;

    // Two fewer than scores are summed with, which absorbs the rounding of thirds and of doubles.
    private static final int SCORE_DECIMALS = Moments.DECIMALS - 2;

    /** A figure at the precision that it is compared with: twelve decimals for a score, and otherwise exact. */
    public static Fraction comparable(Metric metric, Fraction figure) {
        return metric.kind() == Metric.Kind.SCORE ? Fraction.of(figure.rounded(SCORE_DECIMALS)) : figure;
    }

    static Measurement unmeasured(String why) {
        return new Measurement(null, null, why, false);
    }

    static Measurement unmeasured(Timing timing) {
        return unmeasured(
                switch (timing) {
                    case LATENCY -> "no trial was timed";
                    case FIRST_TOKEN -> "no reply was streamed, so no first token was timed";
                });
    }

    static Measurement mean(Fraction value, SampleRange bracket) {
        return new Measurement(value, bracket, null, false);
    }

    static Measurement exactly(Fraction value) {
        return new Measurement(value, null, null, false);
    }

    static Measurement percentile(Times times, Metric metric) {
        if (!times.isMeasured()) {
            return unmeasured(times.timing());
        }
        Measurement timed = exactly(Fraction.of(times.percentile(metric.percentile())));
        return times.untimed() == 0
                ? timed
                : timed.lacking("no time is known for " + Words.count(times.untimed(), "trial"), false);
    }

    Measurement lacking(String what, boolean total) {
        return value == null ? this : new Measurement(value, bracket, what, total);
    }

    /** Returns the figure to report; null if the metric was not measured. */
    @Nullable
    Estimate estimate(Metric metric) {
        return estimate(metric, TWO_SIDED_95);
    }

    /**
     * The figure of a sample that was ended by looking at it. Its 95% interval holds at every size at once, as its bounds are
     * taken at the level of Robbins's normal mixture.
     */
    public @Nullable Estimate anytimeEstimate(Metric metric) {
        if (bracket == null) {
            return estimate(metric);
        }
        double growth = 1 + bracket.lowest().clusters() / MIXTURE_SCALE;
        double z = Math.sqrt(growth / (growth - 1) * Math.log(growth / Math.pow(2 * (1 - TWO_SIDED_95), 2)));
        return estimate(metric, NormalDistribution.of(0, 1).cumulativeProbability(z));
    }

    private @Nullable Estimate estimate(Metric metric, double level) {
        if (value == null) {
            return null;
        }
        double figure = comparable(metric, value).toDouble();
        return bracket == null
                ? Estimate.of(figure)
                : new Estimate(
                        figure,
                        bracket.lowerBound(level).toDouble(),
                        bracket.upperBound(level).toDouble());
    }
}
