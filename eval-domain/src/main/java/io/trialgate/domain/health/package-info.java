/** What is wrong with an eval itself, as opposed to its target. */
@NullMarked
package io.trialgate.domain.health;

import org.jspecify.annotations.NullMarked;
