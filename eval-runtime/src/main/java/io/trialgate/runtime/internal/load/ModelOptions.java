package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.runtime.internal.call.CallPolicy;
import io.trialgate.runtime.internal.call.LoadedModel;
import io.trialgate.runtime.internal.call.Pricing;

/** Reads the block of a model that is not the target. */
final class ModelOptions {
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
}
