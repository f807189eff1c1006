package io.trialgate.runtime.internal.load;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Case;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problem;
import io.trialgate.ports.Provider;
import io.trialgate.ports.Recording;
import io.trialgate.ports.RecordingProvider;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.runtime.internal.call.CallPolicy;
import io.trialgate.runtime.internal.call.Pricing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The system under test, built: exactly one of a target to call, a model to prompt and a recording.
 *
 * @param description its part of the manifest
 * @param harness the options that say how it is called, and not what it is
 * @param recognisable false if nothing in the description would change with its code
 * @param lacks what this machine needs before it can be called, such as a key
 */
public record LoadedTarget(
        @Nullable Target callable,
        @Nullable PromptedModel model,
        @Nullable Recording recording,
        Pricing pricing,
        CallPolicy policy,
        Value description,
        Value harness,
        boolean recognisable,
        List<Path> files,
        List<Problem> lacks) {

    static final LoadedTarget REFUSED = new LoadedTarget(
            null,
            null,
            null,
            Pricing.AS_REPORTED,
            CallPolicy.NO_CALLS,
            Value.NULL,
            Value.NULL,
            false,
            List.of(),
            List.of());

    private static final List<String> HARNESS_KEYS = List.of("price", "retries", "request_timeout", "max_turns");
    private static final List<Class<? extends Provider<?>>> PORTS =
            List.of(RecordingProvider.class, TargetProvider.class, ModelProvider.class);

    static LoadedTarget read(Options options) {
        Pricing pricing = Pricing.read(options);
        TargetIdentity identity = TargetIdentity.read(options);
        Provider<?> provider = provider(options);
        boolean recorded = provider instanceof RecordingProvider;
        CallPolicy policy =
                recorded ? CallPolicy.NO_CALLS : CallPolicy.read(options, provider instanceof ModelProvider);
        Target callable = provider instanceof TargetProvider targets ? targets.create(options) : null;
        PromptedModel model = provider instanceof ModelProvider models ? PromptedModel.read(options, models) : null;
        Recording recording = provider instanceof RecordingProvider recordings ? recordings.create(options) : null;

        Value harness = takeHarness(options);
        return new LoadedTarget(
                callable,
                model,
                recording,
                pricing,
                policy,
                describe(options, provider),
                harness,
                identity.isStated() || callable == null || callable.statesIdentity(),
                identity.files(),
                options.takeLacks());
    }

    /** Takes the keys that say how it is called out of the description of what it is. */
    static Value takeHarness(Options options) {
        Value.Builder harness = Value.object();
        for (String key : HARNESS_KEYS) {
            harness.put(key, options.description().get(key));
            options.describe(key, Value.MISSING);
        }
        return harness.build();
    }

    static Value describe(Options options, Provider<?> provider) {
        return options.description().toBuilder()
                .put("provider_version", provider.version())
                .build();
    }

    boolean isRefused() {
        return !isLive() && recording == null;
    }

    public boolean isLive() {
        return callable != null || model != null;
    }

    /** True for a model whose tool calls are graded and not carried out. */
    public boolean onlyProposesCalls() {
        return model != null && !model.callsTools();
    }

    /** What to do if it is known to give no time of a first token; else empty. */
    public Optional<String> whyNoFirstToken() {
        if (model != null && !model.model().mayStream()) {
            return Optional.of("give the target 'stream: true'");
        } else if (recording != null && !recording.mayTimeFirstToken()) {
            return Optional.of("name the column that holds it, as in the target's 'ttft_ms: COLUMN'");
        }
        return callable == null || callable.mayStream()
                ? Optional.empty()
                : Optional.of("this kind of target does not stream, so use latency_p50 or latency_p95");
    }

    /** Throws an {@link IllegalArgumentException} if a live target could not be given each turn of this case. */
    public void check(Case testCase) {
        if (!isLive()) {
            return;
        }
        checkArgument(
                testCase.script().isEmpty() || !onlyProposesCalls(),
                "it is a conversation, and 'call_tools: false' ends a trial at the first reply; give the earlier messages as a chat in 'input'");
        List<Task> tasks = new ArrayList<>(testCase.scriptedTasks());
        if (testCase.script().userInstructions() != null) {
            Task simulated = testCase.simulatedTask("a simulated user's message");
            tasks.add(tasks.isEmpty() ? testCase.task().withInput(simulated.input()) : simulated);
        }
        for (int turn = 0; turn < tasks.size(); turn++) {
            checkArgument(
                    !tasks.get(turn).input().isAbsent()
                            || !tasks.get(turn).attachments().isEmpty(),
                    "it has no input");
            if (callable != null) {
                callable.check(tasks.get(turn));
            } else if (model != null) {
                model.check(tasks.get(turn), turn == 0);
            }
        }
    }

    private static Provider<?> provider(Options options) {
        Plugins plugins = options.loading().plugins();
        String type = options.text("type");
        List<Provider<?>> found = new ArrayList<>();
        PORTS.forEach(port -> plugins.find(port, type).ifPresent(found::add));
        if (found.isEmpty()) {
            throw options.refuse("type", plugins.unknown("target", type, PORTS));
        } else if (found.size() > 1) {
            throw options.refuse(
                    "type",
                    "two providers are named '" + type + "': "
                            + found.stream()
                                    .map(each -> each.getClass().getName())
                                    .collect(joining(" and ")) + "; remove or rename one");
        }
        return found.get(0);
    }
}
