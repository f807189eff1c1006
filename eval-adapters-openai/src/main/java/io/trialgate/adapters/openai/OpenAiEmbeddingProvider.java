package io.trialgate.adapters.openai;

import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.EmbeddingModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;

/** Provides the {@code openai} embedding model. */
public final class OpenAiEmbeddingProvider extends VersionedProvider<EmbeddingModel> implements EmbeddingModelProvider {
    public OpenAiEmbeddingProvider() {
        super("openai", "1");
    }

    @Override
    public EmbeddingModel create(Options options) {
        return OpenAiEmbeddings.read(options);
    }
}
