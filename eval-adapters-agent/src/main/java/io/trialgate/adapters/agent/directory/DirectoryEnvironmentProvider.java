package io.trialgate.adapters.agent.directory;

import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Options;

/** Provides the environment that is a folder. */
public final class DirectoryEnvironmentProvider implements EnvironmentProvider {
    @Override
    public String type() {
        return "directory";
    }

    @Override
    public Environment create(Options options) {
        return new DirectoryEnvironment(options);
    }
}
