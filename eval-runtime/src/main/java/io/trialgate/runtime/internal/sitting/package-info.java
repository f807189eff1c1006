/** Runs many trials in this process, within a run's limits. Start at {@code Sitting}. */
@NullMarked
package io.trialgate.runtime.internal.sitting;

import org.jspecify.annotations.NullMarked;
