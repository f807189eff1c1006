package io.trialgate.domain.internal.statistics;

import java.math.BigDecimal;
import org.apache.commons.statistics.distribution.BetaDistribution;

/**
 * One value from −1 to 1 for each case, reduced to the exact sums that a mean and its bounds need. The mean is over
 * cases, and the bounds count clusters.
 *
 * @param sizedSum the sum of each cluster's total times its size
 * @param squares the sum of the squares of the clusters' totals
 * @param least with {@code greatest}, of the clusters' means
 */
public record Sample(
        ClusterSizes sizes, Fraction sum, Fraction sizedSum, Fraction squares, Fraction least, Fraction greatest) {
    public static final Sample EMPTY = new Sample(
            ClusterSizes.NONE, Fraction.ZERO, Fraction.ZERO, Fraction.ZERO, Fraction.ONE, Fraction.ONE.negated());

    /** With {@code cases} more cases of this value, which have no relatives. */
    public Sample plus(Fraction value, long cases) {
        return plusClusters(value, 1, cases);
    }

    /** With more clusters, each of {@code size} cases whose values add up to {@code total}. */
    public Sample plusClusters(Fraction total, long size, long clusters) {
        Fraction cases = Fraction.of(size, 1);
        Fraction all = total.times(Fraction.of(clusters, 1));
        Fraction mean = total.over(cases);
        return plus(new Sample(ClusterSizes.of(size, clusters), all, all.times(cases), all.times(total), mean, mean));
    }

    public Sample plus(Sample other) {
        return new Sample(
                sizes.plus(other.sizes),
                sum.plus(other.sum),
                sizedSum.plus(other.sizedSum),
                squares.plus(other.squares),
                least.min(other.least),
                greatest.max(other.greatest));
    }

    public long clusters() {
        return sizes.clusters();
    }

    public Fraction mean() {
        return sum.over(sizes.cases());
    }

    /** What this many clusters would give if they were spread like these. */
    Sample scaledTo(long clusters) {
        Fraction factor = Fraction.of(clusters, clusters());
        return new Sample(
                sizes.scaledTo(clusters),
                sum.times(factor),
                sizedSum.times(factor),
                squares.times(factor),
                least,
                greatest);
    }

    /**
     * A one-sided bound on the mean: a Beta fit to the Bayesian bootstrap of the clusters, with one more cluster, as large
     * as the largest, at the worst possible value. On unrelated passes and failures it equals Clopper and Pearson's.
     */
    Fraction lowerBound(double confidence, Fraction worst) {
        Fraction width = greatest.minus(worst);
        if (width.equals(Fraction.ZERO)) {
            return worst;
        }
        Sample padded = plusClusters(worst.times(Fraction.of(sizes.largest(), 1)), sizes.largest(), 1);
        Fraction position = padded.mean().minus(worst).over(width);
        double quantile = betaQuantile(
                position.toDouble(),
                Fraction.ONE.minus(position).toDouble(),
                padded.varianceOfMean().over(width.times(width)).toDouble(),
                1 - confidence);
        // At a confidence near one half the fit can overshoot the mean, and a pass could then become a failure.
        return worst.plus(width.times(Fraction.of(BigDecimal.valueOf(quantile))))
                .min(mean());
    }

    /** The mirror image of {@link #lowerBound}. */
    Fraction upperBound(double confidence) {
        return new Sample(sizes, sum.negated(), sizedSum.negated(), squares, greatest.negated(), least.negated())
                .lowerBound(confidence, Fraction.ONE.negated())
                .negated();
    }

    /** A quantile of the Beta distribution with this mean and variance. {@code rest} is 1 less the mean, without rounding. */
    static double betaQuantile(double mean, double rest, double variance, double probability) {
        double t = mean * rest / variance - 1;
        return BetaDistribution.of(mean * t, rest * t).inverseCumulativeProbability(probability);
    }

    private Fraction varianceOfMean() {
        Fraction mean = mean();
        Fraction deviations = squares.minus(mean.times(sizedSum.plus(sizedSum)))
                .plus(mean.times(mean).times(sizes.squares()));
        return deviations.over(sizes.varianceDivisor());
    }
}
