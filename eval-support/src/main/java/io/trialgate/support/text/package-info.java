/** Patterns that cannot run away, and templates. */
@NullMarked
package io.trialgate.support.text;

import org.jspecify.annotations.NullMarked;
