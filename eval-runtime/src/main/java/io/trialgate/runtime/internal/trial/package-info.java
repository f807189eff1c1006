/** One trial's way from task to grades. Start at {@code TrialRunner}. */
@NullMarked
package io.trialgate.runtime.internal.trial;

import org.jspecify.annotations.NullMarked;
