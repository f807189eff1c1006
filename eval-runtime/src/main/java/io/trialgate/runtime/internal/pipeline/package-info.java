/** Takes many trials from plan to stored result. */
@NullMarked
package io.trialgate.runtime.internal.pipeline;

import org.jspecify.annotations.NullMarked;
