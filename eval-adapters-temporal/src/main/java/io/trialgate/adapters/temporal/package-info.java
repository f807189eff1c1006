/** Hands a run's trials to workers through Temporal. */
@NullMarked
package io.trialgate.adapters.temporal;

import org.jspecify.annotations.NullMarked;
