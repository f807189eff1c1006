package io.trialgate.domain.internal.results;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.internal.statistics.Moments;
import io.trialgate.domain.internal.statistics.SampleRange;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The running values of some cases, from which the mean of any rate or of their scores follows.
 *
 * @param <K> what a case's rates follow from, such as the statuses of its trials
 */
final class CaseValues<K> {
    private final UnaryOperator<K> copy;
    private final boolean ofDifferences;
    private final Map<K, Alike<K>> byKind = new HashMap<>();
    private final Moments lowestScores = new Moments();
    private final Moments highestScores = new Moments();
    private final Relatives<Relative<K>> relatives = new Relatives<>();

    /** The cases of one kind. */
    private static final class Alike<K> {
        final K kind;
        long cases;
        long withoutRelatives;

        Alike(K kind) {
            this.kind = kind;
        }
    }

    private record Relative<K>(K kind, long lowestScore, long highestScore) {}

    /** {@code copy} gives a kind that may be kept. */
    CaseValues(UnaryOperator<K> copy, boolean ofDifferences) {
        this.copy = copy;
        this.ofDifferences = ofDifferences;
    }

    /** Adds a case. Its scores are in the units of {@link Moments}, and its cluster is as {@link Clusters} numbers it. */
    void add(K kind, long lowestScore, long highestScore, int cluster) {
        Alike<K> alike = alike(kind);
        alike.cases++;
        if (cluster == Clusters.ALONE) {
            alike.withoutRelatives++;
            lowestScores.add(lowestScore);
            highestScores.add(highestScore);
        } else {
            relatives.add(cluster, new Relative<>(alike.kind, lowestScore, highestScore));
        }
    }

    void merge(CaseValues<K> other) {
        for (Alike<K> more : other.byKind.values()) {
            Alike<K> alike = alike(more.kind);
            alike.cases += more.cases;
            alike.withoutRelatives += more.withoutRelatives;
        }
        lowestScores.merge(other.lowestScores);
        highestScores.merge(other.highestScores);
        relatives.merge(other.relatives);
    }

    Stream<K> kinds() {
        return byKind.keySet().stream();
    }

    long clusters() {
        return relatives.clusters().size()
                + byKind.values().stream()
                        .mapToLong(alike -> alike.withoutRelatives)
                        .sum();
    }

    long casesOf(K kind) {
        return requireNonNull(byKind.get(kind)).cases;
    }

    /** The mean of a rate, which is null for the kinds that do not count. */
    Measurement rate(Function<K, @Nullable Rate> rateOf) {
        RateSum sum = new RateSum();
        for (Alike<K> alike : byKind.values()) {
            Rate rate = rateOf.apply(alike.kind);
            if (rate != null) {
                sum.add(rate, alike.withoutRelatives);
            }
        }
        addRelatives(sum, relative -> rateOf.apply(relative.kind));
        return sum.reading(ofDifferences);
    }

    SampleRange scores() {
        RateSum sum = new RateSum();
        addRelatives(sum, relative -> Rate.ofScore(relative.lowestScore, relative.highestScore));
        SampleRange related = sum.range(ofDifferences);
        return new SampleRange(
                lowestScores.toSample().plus(related.lowest()),
                highestScores.toSample().plus(related.highest()),
                ofDifferences);
    }

    private void addRelatives(RateSum sum, Function<Relative<K>, @Nullable Rate> rateOf) {
        relatives.clusters().forEachEntry((members, alike) -> sum.addClusters(members, rateOf, alike));
    }

    private Alike<K> alike(K kind) {
        Alike<K> alike = byKind.get(kind);
        if (alike == null) {
            alike = new Alike<>(copy.apply(kind));
            byKind.put(alike.kind, alike);
        }
        return alike;
    }
}
