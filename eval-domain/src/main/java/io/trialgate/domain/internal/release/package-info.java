/** The rule of promotion, and what it is decided on. */
@NullMarked
package io.trialgate.domain.internal.release;

import org.jspecify.annotations.NullMarked;
