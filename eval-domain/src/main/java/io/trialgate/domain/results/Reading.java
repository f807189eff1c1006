package io.trialgate.domain.results;

import io.trialgate.domain.statistics.Bracket;
import io.trialgate.domain.statistics.Fraction;
import org.jspecify.annotations.Nullable;

/** A metric's exact value, and what is unknown about it.
 *
 * @param value null if it was not measured
 * @param bracket for a mean over cases
 * @param gap why it was not measured, or what it leaves out; with a gap, no rule can pass
 * @param mayGrow whether it is a total that the gap can only add to
 */
public record Reading(
        @Nullable Fraction value,
        @Nullable Bracket bracket,
        @Nullable String gap,
        boolean mayGrow) {
    static final double TWO_SIDED_95 = 0.975;

    static Reading unmeasured(String why) {
        return new Reading(null, null, why, false);
    }

    static Reading mean(Fraction value, Bracket bracket) {
        return new Reading(value, bracket, null, false);
    }

    static Reading exactly(Fraction value) {
        return new Reading(value, null, null, false);
    }

    Reading lacking(String what, boolean total) {
        return value == null ? this : new Reading(value, bracket, what, total);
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
