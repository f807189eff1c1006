package io.trialgate.grader.deterministic;

import com.google.common.math.LongMath;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A score kept as a fraction, so that it meets a minimum exactly. A share of nothing is 0. */
record Ratio(long part, long whole) {
    static final Ratio ZERO = new Ratio(0, 1);

    Ratio {
        whole = Math.max(1, whole);
    }

    /** A score that was computed in floating point, without the rounding errors beyond this many decimals. */
    static Ratio rounded(double score, int decimals) {
        long whole = LongMath.pow(10, decimals);
        return new Ratio(Math.round(score * whole), whole);
    }

    /** The harmonic mean of precision and recall. */
    static Ratio f1(long shared, long expected, long found) {
        return new Ratio(2 * shared, expected + found);
    }

    boolean reaches(BigDecimal min) {
        return BigDecimal.valueOf(part).compareTo(min.multiply(BigDecimal.valueOf(whole))) >= 0;
    }

    boolean exceeds(Ratio other) {
        return part * other.whole > other.part * whole;
    }

    double value() {
        return (double) part / whole;
    }

    /** Rounded down, so that a miss never reads as the minimum itself. */
    String shortOf(String measure, BigDecimal min) {
        BigDecimal shown = BigDecimal.valueOf(part).divide(BigDecimal.valueOf(whole), 3, RoundingMode.DOWN);
        return "expected " + measure + " of at least " + min.toPlainString() + ", found " + Words.decimal(shown);
    }
}
