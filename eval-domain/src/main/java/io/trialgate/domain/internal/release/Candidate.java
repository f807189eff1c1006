package io.trialgate.domain.internal.release;

import io.trialgate.domain.gate.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The run that is to be promoted, or that was.
 *
 * @param stopped why it has not run to its end; null if it has
 * @param targetChange how the target changed during the run; null if it did not
 * @param overturned true if it once failed, and was then decided otherwise
 * @param criticalFailures every case with a critical failure
 * @param revisions the models that answered in it
 */
public record Candidate(
        Outcome outcome,
        @Nullable String stopped,
        boolean isTry,
        boolean recognisable,
        @Nullable String targetChange,
        boolean hasNewerReviews,
        boolean overturned,
        List<CaseName> criticalFailures,
        List<String> revisions) {}
