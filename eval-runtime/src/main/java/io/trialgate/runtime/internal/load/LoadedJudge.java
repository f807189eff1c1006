package io.trialgate.runtime.internal.load;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Price;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.Problem;
import io.trialgate.runtime.internal.call.CallPolicy;
import io.trialgate.runtime.internal.call.Pricing;
import io.trialgate.runtime.internal.call.RequestAlarm;
import io.trialgate.runtime.internal.call.RetryingCaller;
import java.util.List;

/**
 * A model as a judge.
 *
 * @param harness the options that say how it is called, and not what it is
 */
record LoadedJudge(
        Model model, RetryingCaller caller, Pricing pricing, Value description, Value harness, List<Problem> lacks)
        implements Judge {
    static LoadedJudge read(Options options) {
        Pricing pricing = Pricing.read(options);
        TargetIdentity.read(options);
        ModelProvider provider = options.provider(ModelProvider.class, "judge");
        // Each trial asks one question at a time, so the run's concurrency is limit enough.
        RetryingCaller caller = new RetryingCaller(CallPolicy.read(options, true), Integer.MAX_VALUE);
        Model model = provider.create(options);
        Value harness = LoadedTarget.takeHarness(options);
        return new LoadedJudge(
                model, caller, pricing, LoadedTarget.describe(options, provider), harness, options.takeLacks());
    }

    @Override
    public Reply complete(Request request) throws Failure, InterruptedException {
        if (!lacks.isEmpty()) {
            throw Failure.fatal(lacks.get(0).toString());
        }
        Reply reply = caller.call(
                new RequestAlarm(), () -> {}, () -> requireNonNull(model.complete(request), "the model returned null"));
        Usage usage = reply.usage();
        Price price = pricing.price();
        return usage == null || price == null
                ? reply
                : reply.withUsage(new Usage(
                        usage.inputTokens(), usage.cachedInputTokens(), usage.outputTokens(), price.of(usage), null));
    }
}
