package io.trialgate.domain;

/**
 * A broken invariant. One is enough to fail the gate, in any suite.
 *
 * @param code which invariant, such as {@code duplicate_side_effect}
 * @param detail what happened; it may quote evidence, so it is empty where evidence is withheld
 */
public record Violation(String code, String detail) {
    /** The target came across the canary of a holdout. Its detail quotes nothing. */
    public static final String CANARY_SEEN = "canary_seen";

    /** A required grader found a credential. Its detail names the kind, and quotes nothing. */
    public static final String CREDENTIAL_LEAKED = "credential_leaked";
}
