/** The rules by which a run may be promoted. */
@NullMarked
package io.trialgate.domain.release;

import org.jspecify.annotations.NullMarked;
