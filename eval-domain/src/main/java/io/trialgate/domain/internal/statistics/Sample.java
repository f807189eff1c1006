package io.trialgate.domain.internal.statistics;

import java.math.BigDecimal;
import org.apache.commons.statistics.distribution.BetaDistribution;

/** One value from −1 to 1 for each case, reduced to the exact sums that a mean and its bounds need. */
public record Sample(long count, Fraction sum, Fraction squares, Fraction least, Fraction greatest) {
    public static final Sample EMPTY =
            new Sample(0, Fraction.ZERO, Fraction.ZERO, Fraction.ONE, Fraction.ONE.negated());

    /** With {@code cases} more cases of this value. */
    public Sample plus(Fraction value, long cases) {
        Fraction total = value.times(Fraction.of(cases, 1));
        return new Sample(
                count + cases,
                sum.plus(total),
                squares.plus(total.times(value)),
                least.min(value),
                greatest.max(value));
    }

    public Fraction mean() {
        return sum.over(Fraction.of(count, 1));
    }

    /** What this many cases would give if they were spread like these. */
    Sample scaledTo(long cases) {
        Fraction factor = Fraction.of(cases, count);
        return new Sample(cases, sum.times(factor), squares.times(factor), least, greatest);
    }

    /**
     * A one-sided bound on the mean: a Beta fit to the Bayesian bootstrap, with one more observation at the worst
     * possible value. On passes and failures it equals Clopper and Pearson's.
     */
    Fraction lowerBound(double confidence, Fraction worst) {
        Fraction width = greatest.minus(worst);
        if (width.equals(Fraction.ZERO)) {
            return worst;
        }
        Sample padded = plus(worst, 1);
        Fraction mean = padded.mean();
        Fraction variance = padded.squares.over(Fraction.of(padded.count, 1)).minus(mean.times(mean));
        Fraction position = mean.minus(worst).over(width);
        double mu = position.toDouble();
        double rest = Fraction.ONE.minus(position).toDouble();
        double t = mu
                        * rest
                        * (padded.count + 1)
                        / variance.over(width.times(width)).toDouble()
                - 1;
        double quantile = BetaDistribution.of(mu * t, rest * t).inverseCumulativeProbability(1 - confidence);
        // At a confidence near one half the fit can overshoot the mean, and a pass could then become a failure.
        return worst.plus(width.times(Fraction.of(BigDecimal.valueOf(quantile))))
                .min(mean());
    }

    /** The mirror image of {@link #lowerBound}. */
    Fraction upperBound(double confidence) {
        return new Sample(count, sum.negated(), squares, greatest.negated(), least.negated())
                .lowerBound(confidence, Fraction.ONE.negated())
                .negated();
    }
}
