/** An environment that answers tool calls with the results that were recorded for them. */
@NullMarked
package io.trialgate.adapters.agent.replay;

import org.jspecify.annotations.NullMarked;
