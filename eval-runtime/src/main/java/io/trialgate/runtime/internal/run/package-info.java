/** Running an eval. Start at {@link io.trialgate.runtime.internal.run.Runner}. */
@NullMarked
package io.trialgate.runtime.internal.run;

import org.jspecify.annotations.NullMarked;
