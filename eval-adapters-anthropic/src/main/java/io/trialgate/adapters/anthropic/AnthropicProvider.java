package io.trialgate.adapters.anthropic;

import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;

/** Provides the {@code anthropic} model. */
public final class AnthropicProvider extends VersionedProvider<Model> implements ModelProvider {
    public AnthropicProvider() {
        super("anthropic", "1");
    }

    @Override
    public Model create(Options options) {
        return AnthropicModel.read(options);
    }
}
