/** Makes cases of production traces. */
@NullMarked
package io.trialgate.runtime.internal.traces;

import org.jspecify.annotations.NullMarked;
