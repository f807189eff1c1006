package io.trialgate.domain;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Where a case came from and who answers for it.
 *
 * @param sensitivity {@code restricted} keeps the case's text out of reports
 * @param retired why the case is kept but no longer run
 */
public record Governance(
        @Nullable String scenario,
        @Nullable String origin,
        @Nullable String owner,
        @Nullable String sensitivity,
        @Nullable String addedReason,
        @Nullable LocalDate reviewDate,
        @Nullable String retired) {

    public static final Governance NONE = new Governance(null, null, null, null, null, null, null);

    /** A record that says only that the case is retired, and why. */
    public static Governance retired(String reason) {
        return new Governance(null, null, null, null, null, null, reason);
    }

    public boolean isRestricted() {
        return sensitivity != null && sensitivity.strip().equalsIgnoreCase("restricted");
    }

    public boolean isRetired() {
        return retired != null;
    }
}
