package io.trialgate.domain.agreement;

import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A judged pass rate, corrected for the judge's measured sensitivity and specificity (Rogan and Gladen, 1978).
 *
 * @param rate the share that people would pass, with unresolved trials as not passed; null if it was refused
 * @param refusal why there is no rate
 */
public record Correction(@Nullable Estimate rate, @Nullable String refusal) {
    /** Below this Youden's J, the correction would magnify every error more than five times. */
    private static final double MIN_YOUDEN_J = 0.2;

    private static final int HALVINGS = 50;

    public static Correction refused(String why) {
        return new Correction(null, why);
    }

    /**
     * Corrects a rate. Its 95% interval holds the true rates that are compatible with what was observed, given the
     * bounds of the pass rate, the sensitivity and the specificity, added in quadrature (Zou and Donner's MOVER).
     *
     * @param passed the pass rate by this judge
     * @param unseen the share of trials that failed before any judge could see them
     */
    public static Correction of(SampleRange passed, double unseen, Confusion confusion) {
        if (confusion.isOfPairs()) {
            return refused("the judge was calibrated on pairs, not on passes and fails");
        }
        Share passes = confusion.recall(Answer.PASS);
        Share fails = confusion.recall(Answer.FAIL);
        if (passes.total() == 0 || fails.total() == 0) {
            return refused("the calibration needs items that people passed and items that they failed");
        }
        Ends sensitivity = Ends.of(passes.bracket());
        Ends specificity = Ends.of(fails.bracket());
        double skill = sensitivity.worst + specificity.worst - 1;
        if (skill < MIN_YOUDEN_J - 1e-12 || skill <= Math.hypot(sensitivity.below, specificity.below)) {
            return refused("the calibration does not show that the judge is clearly better than chance");
        }
        Ends rate = Ends.of(passed);
        double open = rate.best - rate.worst;
        double seen = 1 - unseen - open;
        if (seen < 1e-12) {
            return refused("the judge gave no verdict in this suite");
        }
        // Of the trials that the judge saw, a share x deserves to pass: rate = x·sensitivity + (seen − x)·(1 −
        // specificity).
        double value = root(seen, x -> rate.worst - x * readable(passes) - (seen - x) * (1 - readable(fails)));
        double low = root(
                seen,
                x -> rate.worst
                        - x * sensitivity.best
                        - (seen - x) * (1 - specificity.worst)
                        - norm(rate.below, x * sensitivity.above, (seen - x) * specificity.below));
        double high = root(
                1 - open,
                x -> rate.worst
                        - x * sensitivity.worst
                        - (seen - x) * (1 - specificity.best)
                        + norm(rate.above, x * sensitivity.below, (seen - x) * specificity.above));
        return new Correction(
                new Estimate(value, Math.min(low, value), Math.min(1, Math.max(high + open, value))), null);
    }

    /** A share with what is unknown at its worst and its best, and how far its 95% bounds lie beyond those. */
    private record Ends(double worst, double best, double below, double above) {
        static Ends of(SampleRange bracket) {
            double worst = bracket.lowest().mean().toDouble();
            double best = bracket.highest().mean().toDouble();
            return new Ends(
                    worst,
                    best,
                    worst - bracket.lowerBound(Scorecard.TWO_SIDED_95).toDouble(),
                    bracket.upperBound(Scorecard.TWO_SIDED_95).toDouble() - best);
        }
    }

    /** A run's unreadable verdicts are unresolved, so it is the readable ones whose errors are corrected. */
    private static double readable(Share share) {
        return (double) share.yes() / (share.yes() + share.no());
    }

    private static double norm(double a, double b, double c) {
        return Math.sqrt(a * a + b * b + c * c);
    }

    /** Where a falling function crosses zero between 0 and {@code most}, or the nearer end if it does not. */
    private static double root(double most, DoubleUnaryOperator falling) {
        if (falling.applyAsDouble(most) >= 0) {
            return most;
        }
        double low = 0;
        double high = most;
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (low + high) / 2;
            if (falling.applyAsDouble(middle) > 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
