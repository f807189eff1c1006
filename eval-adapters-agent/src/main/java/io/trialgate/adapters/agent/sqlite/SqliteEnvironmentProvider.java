package io.trialgate.adapters.agent.sqlite;

import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Options;

/** Provides the environment that is a SQLite database. */
public final class SqliteEnvironmentProvider implements EnvironmentProvider {
    @Override
    public String type() {
        return "sqlite";
    }

    @Override
    public Environment create(Options options) {
        return new SqliteEnvironment(options);
    }
}
