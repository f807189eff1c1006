/** The {@code mcp} environment: an MCP server, in any language, that is started for each attempt. */
@NullMarked
package io.trialgate.adapters.agent.server;

import org.jspecify.annotations.NullMarked;
