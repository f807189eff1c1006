/** Programs as targets and as graders, started once for each attempt or grade. */
@NullMarked
package io.trialgate.adapters.agent.command;

import org.jspecify.annotations.NullMarked;
