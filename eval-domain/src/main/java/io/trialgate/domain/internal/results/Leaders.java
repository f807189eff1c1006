package io.trialgate.domain.internal.results;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.results.Standing.Place;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the variants that are not shown to be worse than another, from their pass rates on the same cases.
 *
 * <p>The best is picked by looking, so any of k variants could be put behind by any other. The risk is therefore shared
 * among all k(k − 1) ordered pairs (Bonferroni), and of equal variants even one is dropped at most 5% of the time.
 */
final class Leaders {
    private static final double RISK = 0.05;

    /** Whether a variant is free of critical failures. */
    enum Safety {
        SAFE,
        UNRESOLVED,
        FAILED
    }

    private record Pair(Passes first, Passes second) {}

    /** Cases with the same results in every variant are counted together. */
    private final Multiset<List<Passes>> cases;

    private final List<Safety> safety;
    private final List<SampleRange> rates;
    private final double confidence;

    /** Each case, of which there is at least one, has a result for each variant, in the order of {@code safety}. */
    Leaders(Iterable<List<Passes>> cases, List<Safety> safety) {
        this.cases = HashMultiset.create(cases);
        this.safety = safety;
        this.confidence = 1 - RISK / Math.max(1, safety.size() * (safety.size() - 1));
        this.rates = variants().mapToObj(this::passRate).toList();
    }

    Place placeOf(int variant) {
        if (safety.get(variant) == Safety.FAILED) {
            return Place.CRITICAL_FAILURE;
        }
        boolean undecided = safety.get(variant) == Safety.UNRESOLVED;
        for (int rival = 0; rival < safety.size(); rival++) {
            if (rival == variant || safety.get(rival) == Safety.FAILED || !mayExceed(rival, variant)) {
                continue;
            }
            SampleRange lead = range(difference(rival, variant));
            if (safety.get(rival) == Safety.SAFE && isPositive(lead)) {
                return Place.BEHIND;
            }
            undecided = undecided || isPositive(new SampleRange(lead.highest(), lead.highest(), true));
        }
        return undecided ? Place.UNDECIDED : Place.LEADER;
    }

    /** The first variant with the highest pass rate, of those with no critical failure. */
    OptionalInt best() {
        return variants()
                .filter(variant -> safety.get(variant) != Safety.FAILED)
                .reduce((best, next) -> lowest(next).compareTo(lowest(best)) > 0 ? next : best);
    }

    /** A variant's pass rate less that of the best; null for the best, and if there is none. */
    @Nullable
    Estimate differenceFromBest(int variant) {
        int best = best().orElse(variant);
        if (best == variant) {
            return null;
        }
        SampleRange range = range(difference(variant, best));
        return new Estimate(
                lowest(variant).minus(lowest(best)).toDouble(),
                range.lowerBound(confidence).toDouble(),
                range.upperBound(confidence).toDouble());
    }

    private boolean mayExceed(int rival, int variant) {
        return rates.get(rival).highest().mean().compareTo(lowest(variant)) > 0;
    }

    private boolean isPositive(SampleRange difference) {
        return difference.lowerBound(confidence).compareTo(Fraction.ZERO) > 0;
    }

    private Fraction lowest(int variant) {
        return rates.get(variant).lowest().mean();
    }

    private SampleRange passRate(int variant) {
        Multiset<Passes> results = HashMultiset.create();
        cases.forEachEntry((row, alike) -> results.add(row.get(variant), alike));
        RateSum sum = new RateSum();
        results.forEachEntry((passes, alike) -> sum.add(rate(passes), alike));
        return range(sum.reading(false));
    }

    private Measurement difference(int first, int second) {
        Multiset<Pair> pairs = HashMultiset.create();
        cases.forEachEntry((row, alike) -> pairs.add(new Pair(row.get(first), row.get(second)), alike));
        RateSum sum = new RateSum();
        pairs.forEachEntry((pair, alike) -> sum.add(rate(pair.first).minus(rate(pair.second)), alike));
        return sum.reading(true);
    }

    private IntStream variants() {
        return IntStream.range(0, safety.size());
    }

    private static SampleRange range(Measurement mean) {
        return requireNonNull(mean.bracket());
    }

    private static Rate rate(Passes passes) {
        Fraction worst = Fraction.of(passes.passed(), passes.trials());
        return new Rate(worst, worst, Fraction.of(passes.passed() + passes.unresolved(), passes.trials()));
    }
}
