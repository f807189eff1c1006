/** Turns an eval's description, from a file or from Java, into adapters that are ready to run. */
@NullMarked
package io.trialgate.runtime.internal.load;

import org.jspecify.annotations.NullMarked;
