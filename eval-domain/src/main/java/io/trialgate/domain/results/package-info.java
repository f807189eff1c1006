/** What the trials of a run add up to. */
@NullMarked
package io.trialgate.domain.results;

import org.jspecify.annotations.NullMarked;
