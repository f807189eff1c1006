package io.trialgate.domain.internal.statistics;

/** A case's value from 0 to 1, with its unresolved trials at their worst and at their best. */
public record ValueRange(double low, double high) {
    public double middle() {
        return (low + high) / 2;
    }
}
