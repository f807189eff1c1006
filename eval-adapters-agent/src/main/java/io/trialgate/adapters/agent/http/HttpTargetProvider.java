package io.trialgate.adapters.agent.http;

import io.trialgate.ports.Options;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.ports.VersionedProvider;

/** Provides the {@code http} target. */
public final class HttpTargetProvider extends VersionedProvider<Target> implements TargetProvider {
    public HttpTargetProvider() {
        super("http", "1");
    }

    @Override
    public Target create(Options options) {
        return HttpTarget.read(options);
    }
}
