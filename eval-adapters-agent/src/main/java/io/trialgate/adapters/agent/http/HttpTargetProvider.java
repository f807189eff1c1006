package io.trialgate.adapters.agent.http;

import io.trialgate.ports.Options;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;

/** Provides the {@code http} target. */
public final class HttpTargetProvider implements TargetProvider {
    @Override
    public String type() {
        return "http";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Target create(Options options) {
        return HttpTarget.read(options);
    }
}
