/** A run from start to decision: anew, resumed, regraded or decided again. Start at {@code Runner}. */
@NullMarked
package io.trialgate.runtime.internal.run;

import org.jspecify.annotations.NullMarked;
