/** The one pass over an eval's cases, and the manifest that comes of it. Start at {@code Survey}. */
@NullMarked
package io.trialgate.runtime.internal.survey;

import org.jspecify.annotations.NullMarked;
