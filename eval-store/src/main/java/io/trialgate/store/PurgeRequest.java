package io.trialgate.store;

import org.jspecify.annotations.Nullable;

/**
 * Which text to purge. A null run, eval, suite or case stands for any.
 *
 * @param expired true to take only the suites whose {@code retain_until} has passed
 * @param everywhere true if the case may be taken from several evals or suites
 */
public record PurgeRequest(
        @Nullable String run,
        @Nullable String eval,
        @Nullable String suite,
        @Nullable String caseId,
        boolean expired,
        boolean everywhere,
        boolean dryRun,
        String by,
        String reason) {}
