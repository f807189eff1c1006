/** Reads and writes JSON text, within limits of size and depth. */
@NullMarked
package io.trialgate.support.json;

import org.jspecify.annotations.NullMarked;
