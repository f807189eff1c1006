package io.trialgate.adapters.agent.server;

import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Options;

/** Provides the environment that is an MCP server. */
public final class McpEnvironmentProvider implements EnvironmentProvider {
    @Override
    public String type() {
        return "mcp";
    }

    @Override
    public Environment create(Options options) {
        return new McpEnvironment(options);
    }
}
