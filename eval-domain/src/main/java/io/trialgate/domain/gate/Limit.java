package io.trialgate.domain.gate;

/** The kinds of threshold. */
enum Limit {
    MIN,
    MAX,
    MAX_DROP,
    MAX_RISE;

    boolean isMinimum() {
        return this == MIN || this == MAX_DROP;
    }

    boolean needsBaseline() {
        return this == MAX_DROP || this == MAX_RISE;
    }
}
