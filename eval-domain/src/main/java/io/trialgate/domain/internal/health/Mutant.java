package io.trialgate.domain.internal.health;

/**
 * A reference that was damaged in one way.
 *
 * @param change what was done; it quotes the case
 * @param wrong whether it is known to be wrong. Others may be harmless, as a changed number that is not the answer is.
 */
public record Mutant(Kind kind, String change, Control control, boolean wrong) {
    /** The ways to damage a reference. */
    public enum Kind {
        CHANGED_NUMBER,
        DROPPED_FIELD,
        ALTERED_FIELD,
        NEGATION,
        OTHER_ANSWER,
        DROPPED_WRITE,
        REPEATED_WRITE,
        ALTERED_WRITE
    }
}
