package io.trialgate.runtime.internal.query;

import io.trialgate.domain.Status;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a listed trial must meet. Null stands for any.
 *
 * @param text empty for any
 */
public record TrialConditions(
        @Nullable String suite,
        @Nullable String tag,
        @Nullable String caseId,
        String text,
        Predicate<Status> statuses,
        boolean critical,
        boolean regressed) {}
