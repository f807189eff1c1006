/** Runs trials on workers. {@code Dispatch} is the starting side, and {@code Workshop} the side of a worker. */
@NullMarked
package io.trialgate.runtime.internal.fleet;

import org.jspecify.annotations.NullMarked;
