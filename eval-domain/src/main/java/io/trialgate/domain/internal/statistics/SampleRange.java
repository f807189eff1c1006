package io.trialgate.domain.internal.statistics;

/** Two samples of the same cases: with every unresolved trial at its worst, and at its best.
 *
 * @param ofDifferences whether values run from −1 rather than from 0
 */
public record SampleRange(Sample lowest, Sample highest, boolean ofDifferences) {
    /** True if unresolved trials cannot change the mean. */
    boolean isSettled() {
        return lowest.sum().equals(highest.sum());
    }

    /** A one-sided bound that holds for both samples. Raising a value can lower the fit, so both are tried. */
    public Fraction lowerBound(double confidence) {
        Fraction worst = ofDifferences ? Fraction.ONE.negated() : Fraction.ZERO;
        Fraction bound = lowest.lowerBound(confidence, worst);
        return isSettled() ? bound : bound.min(highest.lowerBound(confidence, worst));
    }

    public Fraction upperBound(double confidence) {
        Fraction bound = highest.upperBound(confidence);
        return isSettled() ? bound : bound.max(lowest.upperBound(confidence));
    }

    /** What this many clusters would give if they were spread like these. */
    public SampleRange scaledTo(long clusters) {
        return new SampleRange(lowest.scaledTo(clusters), highest.scaledTo(clusters), ofDifferences);
    }
}
