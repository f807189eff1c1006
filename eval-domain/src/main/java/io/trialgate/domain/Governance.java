package io.trialgate.domain;

import io.trialgate.domain.health.AcceptedFindings;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Where a case came from and who answers for it.
 *
 * @param sensitivity anything but {@code public} or {@code internal} keeps the case's text out of reports
 * @param retired why the case is kept but no longer run
 * @param accepted the findings of a check that the case accepts
 */
public record Governance(
        @Nullable String scenario,
        @Nullable String origin,
        @Nullable String owner,
        @Nullable String sensitivity,
        @Nullable String addedReason,
        @Nullable LocalDate reviewDate,
        @Nullable String retired,
        AcceptedFindings accepted) {

    public static final Governance NONE =
            new Governance(null, null, null, null, null, null, null, AcceptedFindings.NONE);

    /** A record that says only that the case is retired, and why. */
    public static Governance retired(String reason) {
        return new Governance(null, null, null, null, null, null, reason, AcceptedFindings.NONE);
    }

    Governance accepting(AcceptedFindings more) {
        return more.reasons().isEmpty()
                ? this
                : new Governance(
                        scenario, origin, owner, sensitivity, addedReason, reviewDate, retired, accepted.and(more));
    }

    /** True if nothing is stated. */
    public boolean isEmpty() {
        return scenario == null
                && origin == null
                && owner == null
                && sensitivity == null
                && addedReason == null
                && reviewDate == null
                && retired == null
                && accepted.reasons().isEmpty();
    }

    /** A case that was imported from a trace is restricted unless it says otherwise. */
    public boolean isRestricted() {
        if (sensitivity != null && !sensitivity.isBlank()) {
            return restricts(sensitivity);
        }
        return origin != null && origin.contains("trace ") && origin.matches("(?s)(.*; )?trace \\p{XDigit}{16,32}");
    }

    /** An unknown word restricts, since teams have many for it and a typo must not publish a case. */
    static boolean restricts(String sensitivity) {
        return !sensitivity.strip().equalsIgnoreCase("public")
                && !sensitivity.strip().equalsIgnoreCase("internal");
    }

    /** True if the case is kept but not run. */
    public boolean isRetired() {
        return retired != null;
    }
}
