/** Reads people's labels, and puts the same items to a judge. */
@NullMarked
package io.trialgate.runtime.internal.calibrate;

import org.jspecify.annotations.NullMarked;
