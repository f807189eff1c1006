/** An attempt's tools, served to another process over the Model Context Protocol. */
@NullMarked
package io.trialgate.adapters.agent.mcp;

import org.jspecify.annotations.NullMarked;
