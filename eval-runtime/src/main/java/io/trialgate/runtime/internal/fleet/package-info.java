/** Runs trials on workers. {@code Dispatch} is the starting side, and {@code Worker} the other. */
@NullMarked
package io.trialgate.runtime.internal.fleet;

import org.jspecify.annotations.NullMarked;
