/** Spring AI's models, applications and tools as Trialgate's. Start at {@link io.trialgate.springai.SpringAi}. */
@NullMarked
package io.trialgate.springai;

import org.jspecify.annotations.NullMarked;
