package io.trialgate.domain.release;

import io.trialgate.domain.gate.Decision;
import org.jspecify.annotations.Nullable;

/**
 * Another run of a promoted build, as it stood at the promotion.
 *
 * @param decision null if it could not be read
 * @param gate the digest of its rules
 */
public record KnownRun(String id, @Nullable Decision decision, String gate, long criticalFailures) {}
