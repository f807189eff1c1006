package io.trialgate.adapters.gemini;

import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;

/** Provides the {@code gemini} model. */
public final class GeminiProvider extends VersionedProvider<Model> implements ModelProvider {
    public GeminiProvider() {
        super("gemini", "1");
    }

    @Override
    public Model create(Options options) {
        return GeminiModel.read(options);
    }
}
