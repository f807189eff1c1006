/** Requests to a target or a judge: pacing, deadlines and retries. */
@NullMarked
package io.trialgate.runtime.internal.call;

import org.jspecify.annotations.NullMarked;
