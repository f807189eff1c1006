/** Finding lightly edited copies of texts among many others. */
@NullMarked
package io.trialgate.domain.internal.overlap;

import org.jspecify.annotations.NullMarked;
