package io.trialgate.ports;

/**
 * Provides a type of embedding model. The runtime reads {@code batch_size}, {@code retries}, {@code request_timeout},
 * {@code requests_per_minute} and {@code price} itself.
 */
public interface EmbeddingModelProvider extends Provider<EmbeddingModel> {
    /** Part of the manifest. Change it whenever the same options and text could give another vector. */
    @Override
    String version();
}
