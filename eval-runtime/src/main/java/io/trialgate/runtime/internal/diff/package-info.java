/** Finds what differs between two runs. */
@NullMarked
package io.trialgate.runtime.internal.diff;

import org.jspecify.annotations.NullMarked;
