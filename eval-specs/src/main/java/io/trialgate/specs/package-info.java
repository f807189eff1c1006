/** Typed builders for the blocks of an eval. Start from {@link io.trialgate.specs.Specs}. */
@NullMarked
package io.trialgate.specs;

import org.jspecify.annotations.NullMarked;
