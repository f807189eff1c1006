package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.EmbeddingModel;
import io.trialgate.ports.EmbeddingModelProvider;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.runtime.internal.call.CallPolicy;
import io.trialgate.runtime.internal.call.LoadedEmbedding;
import io.trialgate.runtime.internal.call.LoadedModel;
import io.trialgate.runtime.internal.call.Pricing;
import java.util.Optional;

/** Reads the block of a model that is not the target. */
final class ModelOptions {
    private static final int MAX_TEXTS = 2048;

    private ModelOptions() {}

    /** {@code role} names it in messages, as in "judge". */
    static LoadedModel read(Options options, String role) {
        Pricing pricing = Pricing.read(options);
        TargetIdentity.read(options);
        ModelProvider provider = options.provider(ModelProvider.class, role);
        CallPolicy policy = CallPolicy.read(options, true);
        Model model = provider.create(options);
        Value harness = LoadedTarget.takeHarness(options);
        return new LoadedModel(
                model, policy, pricing, LoadedTarget.describe(options, provider), harness, options.takeLacks());
    }

    static LoadedEmbedding readEmbedding(Options options) {
        Pricing pricing = Pricing.readInputOnly(options);
        TargetIdentity.read(options);
        EmbeddingModelProvider provider = options.provider(EmbeddingModelProvider.class, "embedding model");
        CallPolicy policy = CallPolicy.read(options, true);
        Optional<Integer> batchSize = options.integer("batch_size", 1, MAX_TEXTS);
        // It changes no result.
        options.describe("batch_size", Value.MISSING);
        EmbeddingModel model = provider.create(options);
        Value harness = LoadedTarget.takeHarness(options);
        return new LoadedEmbedding(
                model,
                batchSize.orElse(Math.max(1, model.batchSize())),
                policy,
                pricing,
                LoadedTarget.describe(options, provider),
                harness,
                options.takeLacks());
    }
}
