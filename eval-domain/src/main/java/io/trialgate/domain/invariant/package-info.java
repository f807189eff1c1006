/** What must not happen on any path that an agent takes. */
@NullMarked
package io.trialgate.domain.invariant;

import org.jspecify.annotations.NullMarked;
