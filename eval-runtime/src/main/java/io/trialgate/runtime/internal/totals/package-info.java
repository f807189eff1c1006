/** Reads stored runs back: their totals, their scores as a baseline, and their cases by id. */
@NullMarked
package io.trialgate.runtime.internal.totals;

import org.jspecify.annotations.NullMarked;
