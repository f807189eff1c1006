package io.trialgate.runtime.internal.release;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Which runs to prune.
 *
 * @param keep how many of each eval's newest runs stay, whatever their age
 * @param eval null for all
 */
public record PruneRequest(int keep, Duration age, @Nullable String eval, String by, boolean dryRun) {}
