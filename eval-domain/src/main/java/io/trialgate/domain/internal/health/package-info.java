/** The controls and mutants with which a check tests graders. */
@NullMarked
package io.trialgate.domain.internal.health;

import org.jspecify.annotations.NullMarked;
