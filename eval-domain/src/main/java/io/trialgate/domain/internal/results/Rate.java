package io.trialgate.domain.internal.results;

import com.google.common.math.BigIntegerMath;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Moments;
import io.trialgate.domain.results.Metric;

/**
 * One case's value of a metric that follows from its counts.
 *
 * @param value with unresolved trials as not passed
 */
record Rate(Fraction value, Fraction lowest, Fraction highest) {
    static final Rate ZERO = new Rate(Fraction.ZERO, Fraction.ZERO, Fraction.ZERO);
    static final Rate UNKNOWN = new Rate(Fraction.ZERO, Fraction.ZERO, Fraction.ONE);

    /** The case must have the trials that the metric needs, and for an observed rate one that ran. */
    static Rate of(Metric metric, StatusCounts counts) {
        int trials = counts.trials();
        return switch (metric.kind()) {
            case ERROR_RATE -> observed(counts.errors(), counts);
            case TIMEOUT_RATE -> observed(counts.cell(StatusCounts.TIMED_OUT), counts);
            case RETRY_RATE -> observed(counts.cell(StatusCounts.RETRIED), counts);
            case UNSTABLE_RATE ->
                new Rate(
                        flag(counts.passed() > 0 && counts.passed() < trials),
                        flag(counts.isMixed()),
                        flag(counts.isMixed() || counts.unresolved() > 0));
            default -> {
                Fraction worst = passing(metric, counts.passed(), trials);
                yield new Rate(
                        worst,
                        worst,
                        counts.unresolved() == 0 ? worst : passing(metric, trials - counts.failed(), trials));
            }
        };
    }

    /** A score that lies between two values, in the units of {@link Moments}. */
    static Rate ofScore(long lowest, long highest) {
        Fraction worst = Fraction.of(lowest, Moments.ONE);
        return new Rate(worst, worst, Fraction.of(highest, Moments.ONE));
    }

    /** The sum of this and the rates of some more cases. */
    Rate plus(Rate other, long cases) {
        Fraction times = Fraction.of(cases, 1);
        return new Rate(
                value.plus(other.value.times(times)),
                lowest.plus(other.lowest.times(times)),
                highest.plus(other.highest.times(times)));
    }

    Rate minus(Rate baseline) {
        return new Rate(value.minus(baseline.value), lowest.minus(baseline.highest), highest.minus(baseline.lowest));
    }

    private static Fraction passing(Metric metric, int passed, int trials) {
        int k = metric.trialsNeeded();
        return metric.kind() == Metric.Kind.PASS_AT
                ? Fraction.ONE.minus(allAmong(trials - passed, trials, k))
                : allAmong(passed, trials, k);
    }

    /** The chance that k trials, drawn without replacement, are all among some. */
    private static Fraction allAmong(int some, int trials, int k) {
        if (k == 1) {
            return Fraction.of(some, trials);
        }
        return some < k
                ? Fraction.ZERO
                : Fraction.of(BigIntegerMath.binomial(some, k), BigIntegerMath.binomial(trials, k));
    }

    private static Rate observed(int some, StatusCounts counts) {
        Fraction share = Fraction.of(some, counts.ran());
        return new Rate(share, share, share);
    }

    private static Fraction flag(boolean set) {
        return set ? Fraction.ONE : Fraction.ZERO;
    }
}
