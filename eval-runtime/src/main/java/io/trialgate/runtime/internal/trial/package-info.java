/** One trial: its evidence is obtained, and then graded. */
@NullMarked
package io.trialgate.runtime.internal.trial;

import org.jspecify.annotations.NullMarked;
