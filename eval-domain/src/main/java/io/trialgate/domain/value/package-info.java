/** Free-form data, where it was written, and its hashes. */
@NullMarked
package io.trialgate.domain.value;

import org.jspecify.annotations.NullMarked;
