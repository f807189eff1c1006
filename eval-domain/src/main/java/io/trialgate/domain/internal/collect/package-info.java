/** Compact collections of hashes. */
@NullMarked
package io.trialgate.domain.internal.collect;

import org.jspecify.annotations.NullMarked;
