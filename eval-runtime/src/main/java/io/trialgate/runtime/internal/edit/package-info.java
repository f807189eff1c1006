/** Adds, moves and retires the cases in a user's files. */
@NullMarked
package io.trialgate.runtime.internal.edit;

import org.jspecify.annotations.NullMarked;
