/** Files that an eval lists, and bytes that move to disk when they grow. */
@NullMarked
package io.trialgate.support.io;

import org.jspecify.annotations.NullMarked;
