package io.trialgate.domain.internal.statistics;

import java.util.function.DoubleUnaryOperator;

/**
 * The lowest that {@link Sample#lowerBound} can be for a given mean, however the values are spread. With it, a question about
 * the bound of cases that have not all run becomes a question about their mean.
 *
 * @param worst with {@code best}, the range of a case's value
 * @param meanSquare the greatest mean of the values' squares that goes with a mean
 */
public record WorstCaseBound(ClusterSizes sizes, double worst, double best, DoubleUnaryOperator meanSquare) {
    private static final int STEPS = 256;
    private static final int HALVINGS = 22;
    /** Nearer to one half, a wider spread can raise a skewed fit's bound. The bound at this level is lower than any of those. */
    private static final double MIN_CONFIDENCE = 0.8;

    /** For values from 0 to 1. */
    public static WorstCaseBound ofValues(ClusterSizes sizes) {
        return new WorstCaseBound(sizes, 0, 1, mean -> mean);
    }

    /** For differences from a baseline of this mean. Two rates near 0, or near 1, can differ in only a few cases. */
    public static WorstCaseBound ofDifferences(ClusterSizes sizes, double baseline) {
        return new WorstCaseBound(sizes, -1, 1, mean -> 1 - Math.abs(1 - mean - 2 * baseline));
    }

    /** The least mean whose lower bound is sure to reach a threshold; infinite if there is none. */
    public double meanToStayAbove(double threshold, double confidence) {
        if (lowerBound(best, confidence) < threshold) {
            return Double.POSITIVE_INFINITY;
        }
        // With few cases a greater mean can have a lower bound, so the search comes down from above.
        double step = (best - threshold) / STEPS;
        double enough = best;
        for (int i = 1; i < STEPS && lowerBound(enough - step, confidence) >= threshold; i++) {
            enough -= step;
        }
        double tooLow = enough - step;
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (tooLow + enough) / 2;
            if (lowerBound(middle, confidence) < threshold) {
                tooLow = middle;
            } else {
                enough = middle;
            }
        }
        return enough;
    }

    /** The mirror image of {@link #meanToStayAbove}. */
    public double meanToStayBelow(double threshold, double confidence) {
        return -new WorstCaseBound(sizes, -best, -worst, mean -> meanSquare.applyAsDouble(-mean))
                .meanToStayAbove(-threshold, confidence);
    }

    private double lowerBound(double mean, double confidence) {
        ClusterSizes padded = sizes.plus(ClusterSizes.of(sizes.largest(), 1));
        double cases = sizes.cases().toDouble();
        double all = padded.cases().toDouble();
        double above = (mean - worst) * cases / all;
        double centre = worst + above;
        double variance = Math.max(0, meanSquare.applyAsDouble(mean) - mean * mean);
        double spread = cases * (variance + Math.pow(mean - centre, 2)) + sizes.largest() * above * above;
        // A cluster's squared deviation counts by its size squared, and the largest ones may deviate most.
        double deviations = Math.min(
                spread * sizes.largest(),
                spread + (padded.squares().toDouble() - all) * Math.pow(Math.max(above, best - centre), 2));
        double ofMean = deviations / padded.varianceDivisor().toDouble();
        // The fit's range ends at the greatest value, which is unknown. No narrower range has room for those
        // deviations.
        double narrowest = above + deviations / sizes.largest() / all / above;
        return worst
                + Math.min(
                        quantile(above, narrowest, ofMean, confidence),
                        quantile(above, best - worst, ofMean, confidence));
    }

    private static double quantile(double mean, double width, double variance, double confidence) {
        double probability = 1 - Math.max(confidence, MIN_CONFIDENCE);
        return width * Sample.betaQuantile(mean / width, 1 - mean / width, variance / (width * width), probability);
    }
}
