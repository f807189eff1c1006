/** The {@code trialgate} command: a thin client of the runtime's API. */
@NullMarked
package io.trialgate.cli;

import org.jspecify.annotations.NullMarked;
