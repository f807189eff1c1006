/** The API for embedding: build an {@link io.trialgate.runtime.Eval}, and run it with {@link io.trialgate.runtime.Trialgate}. */
@NullMarked
package io.trialgate.runtime;

import org.jspecify.annotations.NullMarked;
