/** Runs the variants of an eval together, and sets runs side by side. */
@NullMarked
package io.trialgate.runtime.internal.compare;

import org.jspecify.annotations.NullMarked;
