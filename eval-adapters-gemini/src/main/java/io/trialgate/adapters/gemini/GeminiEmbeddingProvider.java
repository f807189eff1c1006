package io.trialgate.adapters.gemini;

import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.EmbeddingModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;

/** Provides the {@code gemini} embedding model. */
public final class GeminiEmbeddingProvider extends VersionedProvider<EmbeddingModel> implements EmbeddingModelProvider {
    public GeminiEmbeddingProvider() {
        super("gemini", "1");
    }

    @Override
    public EmbeddingModel create(Options options) {
        return GeminiEmbeddings.read(options);
    }
}
