package io.trialgate.domain.results;

import io.trialgate.domain.statistics.Fraction;
import io.trialgate.domain.statistics.SampleRange;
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

    static Measurement unmeasured(String why) {
        return new Measurement(null, null, why, false);
    }

    static Measurement mean(Fraction value, SampleRange bracket) {
        return new Measurement(value, bracket, null, false);
    }

    static Measurement exactly(Fraction value) {
        return new Measurement(value, null, null, false);
    }

    Measurement lacking(String what, boolean total) {
        return value == null ? this : new Measurement(value, bracket, what, total);
    }

    /** Returns the figure to report; null if the metric was not measured. */
    @Nullable
    Estimate estimate(Metric metric) {
        if (value == null) {
            return null;
        }
        double figure = metric.comparable(value).toDouble();
        return bracket == null
                ? Estimate.of(figure)
                : new Estimate(
                        figure,
                        bracket.lowerBound(TWO_SIDED_95).toDouble(),
                        bracket.upperBound(TWO_SIDED_95).toDouble());
    }
}
