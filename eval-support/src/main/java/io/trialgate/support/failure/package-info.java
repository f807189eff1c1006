/** Reads the exceptions of code that is not ours: whose fault they are, and how to describe them. */
@NullMarked
package io.trialgate.support.failure;

import org.jspecify.annotations.NullMarked;
