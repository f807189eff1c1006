/** Work on many items, on several threads or in little memory. */
@NullMarked
package io.trialgate.support.bulk;

import org.jspecify.annotations.NullMarked;
