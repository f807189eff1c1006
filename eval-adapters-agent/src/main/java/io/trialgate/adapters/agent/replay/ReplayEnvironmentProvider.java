package io.trialgate.adapters.agent.replay;

import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Options;

/** Provides the environment that answers tool calls with recorded results. */
public final class ReplayEnvironmentProvider implements EnvironmentProvider {
    @Override
    public String type() {
        return "replay";
    }

    @Override
    public Environment create(Options options) {
        return new ReplayEnvironment(options);
    }
}
