/** Tests an eval itself, without its target. */
@NullMarked
package io.trialgate.runtime.internal.check;

import org.jspecify.annotations.NullMarked;
