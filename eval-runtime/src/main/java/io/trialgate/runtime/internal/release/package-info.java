/** Promotes runs, revokes promotions, and verifies a target against them. */
@NullMarked
package io.trialgate.runtime.internal.release;

import org.jspecify.annotations.NullMarked;
