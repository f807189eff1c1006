/** The running totals of a run, and their pairing with a baseline. */
@NullMarked
package io.trialgate.domain.internal.results;

import org.jspecify.annotations.NullMarked;
