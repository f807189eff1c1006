/** Programs as targets and as graders. */
@NullMarked
package io.trialgate.adapters.agent.command;

import org.jspecify.annotations.NullMarked;
