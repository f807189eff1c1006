/** What must not happen on any path that an agent takes. */
@NullMarked
package io.trialgate.domain.internal.invariant;

import org.jspecify.annotations.NullMarked;
