package io.trialgate.domain.internal.results;

import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.internal.statistics.SampleRange;

/** Adds the cases' rates up to their mean. */
final class RateSum {
    private Fraction total = Fraction.ZERO;
    private Sample lowest = Sample.EMPTY;
    private Sample highest = Sample.EMPTY;

    void add(Rate rate, long cases) {
        total = total.plus(rate.value().times(Fraction.of(cases, 1)));
        lowest = lowest.plus(rate.lowest(), cases);
        highest = highest.plus(rate.highest(), cases);
    }

    Measurement reading(boolean ofDifferences) {
        return lowest.count() == 0
                ? Measurement.unmeasured("no trial ran")
                : Measurement.mean(
                        total.over(Fraction.of(lowest.count(), 1)), new SampleRange(lowest, highest, ofDifferences));
    }
}
