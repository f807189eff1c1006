package io.trialgate.adapters.openai;

import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;

/** Provides the {@code openai} model. */
public final class OpenAiProvider extends VersionedProvider<Model> implements ModelProvider {
    public OpenAiProvider() {
        super("openai", "1");
    }

    @Override
    public Model create(Options options) {
        return OpenAiModel.read(options);
    }
}
