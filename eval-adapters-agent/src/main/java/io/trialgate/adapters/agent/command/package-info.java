/** A program as the target, started once for each attempt. */
@NullMarked
package io.trialgate.adapters.agent.command;

import org.jspecify.annotations.NullMarked;
