package io.trialgate.domain.internal.statistics;

/**
 * How the cases of a sample are spread over its clusters. A case without relatives is a cluster of one.
 *
 * @param cases a whole number, unless the sample is scaled
 * @param squares the sum of the squares of the clusters' sizes
 */
public record ClusterSizes(long clusters, Fraction cases, Fraction squares, long largest) {
    static final ClusterSizes NONE = of(0, 0);

    /** This many clusters of one size. */
    static ClusterSizes of(long size, long clusters) {
        Fraction cases = Fraction.of(size * clusters, 1);
        return new ClusterSizes(clusters, cases, cases.times(Fraction.of(size, 1)), clusters == 0 ? 0 : size);
    }

    ClusterSizes plus(ClusterSizes other) {
        return new ClusterSizes(
                clusters + other.clusters,
                cases.plus(other.cases),
                squares.plus(other.squares),
                Math.max(largest, other.largest));
    }

    ClusterSizes scaledTo(long otherClusters) {
        Fraction factor = Fraction.of(otherClusters, clusters);
        return new ClusterSizes(otherClusters, cases.times(factor), squares.times(factor), largest);
    }

    /** Turns the sum of the clusters' squared deviations into the variance of the mean. For equal sizes it is N(N + 1). */
    Fraction varianceDivisor() {
        return cases.times(cases).plus(squares);
    }

    public boolean haveRelatives() {
        return largest > 1;
    }
}
