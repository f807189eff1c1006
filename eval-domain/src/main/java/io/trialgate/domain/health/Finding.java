package io.trialgate.domain.health;

import io.trialgate.domain.value.Location;
import org.jspecify.annotations.Nullable;

/**
 * One fault of an eval.
 *
 * @param suite null if it is about the whole eval
 * @param caseId null if it is about a whole suite
 * @param detail what was seen, quoting no text of a case, a trial or a fixture
 * @param excerpt text that shows it; empty for a holdout or restricted case, free of credentials, and never stored
 * @param accepted the reason for which the case accepts it, or null
 */
public record Finding(
        Check check,
        @Nullable String suite,
        @Nullable String caseId,
        Location location,
        String detail,
        String excerpt,
        @Nullable String accepted) {

    public boolean isAccepted() {
        return accepted != null;
    }

    /** The suite or case that the finding is about, such as {@code refunds/late-order}. */
    public String subject() {
        return suite == null ? "the eval" : caseId == null ? suite : suite + "/" + caseId;
    }
}
