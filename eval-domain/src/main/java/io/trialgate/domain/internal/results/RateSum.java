package io.trialgate.domain.internal.results;

import com.google.common.collect.Multiset;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.internal.statistics.SampleRange;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds the cases' rates up to their mean. */
final class RateSum {
    private Fraction total = Fraction.ZERO;
    private Sample lowest = Sample.EMPTY;
    private Sample highest = Sample.EMPTY;

    /** Adds cases that have no relatives. */
    void add(Rate rate, long cases) {
        add(rate, 1, cases);
    }

    /**
     * Adds clusters that are alike.
     *
     * @param members the cases of one such cluster
     * @param rateOf null for a case that does not count
     */
    <T> void addClusters(Multiset<T> members, Function<T, @Nullable Rate> rateOf, long clusters) {
        Rate sum = Rate.ZERO;
        long size = 0;
        for (Multiset.Entry<T> alike : members.entrySet()) {
            Rate rate = rateOf.apply(alike.getElement());
            if (rate != null) {
                sum = sum.plus(rate, alike.getCount());
                size += alike.getCount();
            }
        }
        add(sum, size, clusters);
    }

    private void add(Rate sum, long size, long clusters) {
        if (size > 0 && clusters > 0) {
            total = total.plus(sum.value().times(Fraction.of(clusters, 1)));
            lowest = lowest.plusClusters(sum.lowest(), size, clusters);
            highest = highest.plusClusters(sum.highest(), size, clusters);
        }
    }

    SampleRange range(boolean ofDifferences) {
        return new SampleRange(lowest, highest, ofDifferences);
    }

    Measurement reading(boolean ofDifferences) {
        return lowest.clusters() == 0
                ? Measurement.unmeasured("no trial ran")
                : Measurement.mean(total.over(lowest.sizes().cases()), range(ofDifferences));
    }
}
