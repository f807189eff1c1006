/** People's labels on trials, and the rule that settles them. */
@NullMarked
package io.trialgate.domain.review;

import org.jspecify.annotations.NullMarked;
