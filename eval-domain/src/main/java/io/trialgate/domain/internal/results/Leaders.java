package io.trialgate.domain.internal.results;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.results.Standing.Place;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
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

    /** Whether a variant is free of critical failures, and still to be ranked. */
    enum Safety {
        SAFE,
        UNRESOLVED,
        FAILED,
        /** A {@link Race} showed it to be behind, so it did not run every case. */
        DROPPED;

        boolean mayLead() {
            return this == SAFE || this == UNRESOLVED;
        }
    }

    private record Pair(Passes first, Passes second) {}

    /** A case's result in each variant, and its cluster as {@link Clusters} numbers it. */
    record Row(List<Passes> results, int cluster) {}

    private final List<Row> cases;
    private final List<Safety> safety;
    private final List<SampleRange> rates;
    private final double confidence;

    /** Each case, of which there is at least one, has a result for each variant, in the order of {@code safety}. */
    Leaders(List<Row> cases, List<Safety> safety) {
        this.cases = cases;
        this.safety = safety;
        this.confidence = 1 - RISK / Math.max(1, safety.size() * (safety.size() - 1));
        this.rates = variants().mapToObj(this::passRate).toList();
    }

    Place placeOf(int variant) {
        if (safety.get(variant) == Safety.FAILED) {
            return Place.CRITICAL_FAILURE;
        } else if (safety.get(variant) == Safety.DROPPED) {
            return Place.BEHIND;
        }
        boolean undecided = safety.get(variant) == Safety.UNRESOLVED;
        for (int rival = 0; rival < safety.size(); rival++) {
            if (rival == variant || !safety.get(rival).mayLead() || !mayExceed(rival, variant)) {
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

    /** The first variant with the highest pass rate, of those that may lead. */
    OptionalInt best() {
        return variants()
                .filter(variant -> safety.get(variant).mayLead())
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
        return range(valuesOf(row -> row.get(variant), false).rate(Leaders::rate));
    }

    private Measurement difference(int first, int second) {
        return valuesOf(row -> new Pair(row.get(first), row.get(second)), true)
                .rate(pair -> rate(pair.first).minus(rate(pair.second)));
    }

    private <K> CaseValues<K> valuesOf(Function<List<Passes>, K> kindOf, boolean ofDifferences) {
        CaseValues<K> values = new CaseValues<>(kind -> kind, ofDifferences);
        cases.forEach(row -> values.add(kindOf.apply(row.results), 0, 0, row.cluster));
        return values;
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
