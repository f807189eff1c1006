/** Trials on other machines. */
@NullMarked
package io.trialgate.runtime.internal.workers;

import org.jspecify.annotations.NullMarked;
