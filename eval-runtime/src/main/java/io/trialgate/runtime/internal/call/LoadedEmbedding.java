package io.trialgate.runtime.internal.call;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.Problem;
import java.util.List;

/**
 * An embedding model, with all that {@link ModelCalls} needs to call it.
 *
 * @param batchSize the most texts in one request
 */
public record LoadedEmbedding(
        EmbeddingModel model,
        int batchSize,
        CallPolicy policy,
        Pricing pricing,
        Value description,
        Value harness,
        List<Problem> lacks)
        implements CalledModel {}
