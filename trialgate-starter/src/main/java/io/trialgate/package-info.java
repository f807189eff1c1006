/** The entry points, in {@link io.trialgate.Evals}. */
@NullMarked
package io.trialgate;

import org.jspecify.annotations.NullMarked;
