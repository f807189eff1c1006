/** Puts a stored run's evidence before today's graders. Start at {@code Regrading}. */
@NullMarked
package io.trialgate.runtime.internal.regrade;

import org.jspecify.annotations.NullMarked;
