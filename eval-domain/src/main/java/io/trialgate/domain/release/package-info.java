/** What stands in the way of a promotion, and the runs that it is decided on. */
@NullMarked
package io.trialgate.domain.release;

import org.jspecify.annotations.NullMarked;
