package io.trialgate.adapters.temporal;

import io.trialgate.ports.Options;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.ports.TrialExecutorProvider;

/** The executor at {@code temporal://HOST[:PORT]/NAMESPACE}. Its keys and certificates come from the environment. */
public final class TemporalProvider implements TrialExecutorProvider {
    @Override
    public String type() {
        return "temporal";
    }

    @Override
    public TrialExecutor create(Options options) {
        return TemporalExecutor.at(Address.parse(options.text("location")), options.variables());
    }
}
