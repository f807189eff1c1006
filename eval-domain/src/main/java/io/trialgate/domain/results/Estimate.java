package io.trialgate.domain.results;

import org.jspecify.annotations.Nullable;

/**
 * A measured figure.
 *
 * @param value counts unresolved trials as not passed
 * @param low with {@code high}, a two-sided 95% interval that takes unresolved trials at their worst and their best;
 *     both are null for a figure that has no interval, such as a total
 */
public record Estimate(
        double value, @Nullable Double low, @Nullable Double high) {
    public static Estimate of(double value) {
        return new Estimate(value, null, null);
    }
}
