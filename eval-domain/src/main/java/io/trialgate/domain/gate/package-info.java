/** The rules, fixed before a run, that turn its results into a decision. */
@NullMarked
package io.trialgate.domain.gate;

import org.jspecify.annotations.NullMarked;
