/** Exact means, quantiles and the confidence bound. */
@NullMarked
package io.trialgate.domain.internal.statistics;

import org.jspecify.annotations.NullMarked;
