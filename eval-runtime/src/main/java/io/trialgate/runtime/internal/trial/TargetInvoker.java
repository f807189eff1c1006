package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.PromptedModel;
import io.trialgate.store.ReplyCache;
import io.trialgate.store.RunStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gets a live target's answer to one trial's task. Thread-safe. */
public final class TargetInvoker {
    private final LoadedEval eval;
    private final RetryingCaller caller;
    private final @Nullable Target callable;
    private final @Nullable ModelLoop model;

    /** Call it once the cases' fixtures are known, so that a sandbox hides them too. */
    public static TargetInvoker of(
            LoadedEval eval,
            List<SuitePlan> plans,
            RunStore runStore,
            RetryingCaller caller,
            @Nullable ReplyCache cache) {
        Set<Path> hidden = new HashSet<>(eval.answerFiles());
        runStore.folder().ifPresent(hidden::add);
        boolean holdout = plans.stream()
                .anyMatch(plan -> plan.kind() == SuiteKind.HOLDOUT && plan.extent() != SuitePlan.Extent.NOTHING);
        Target callable = eval.target().callable();
        return new TargetInvoker(
                eval, callable == null ? null : callable.forRun(new HiddenFiles(hidden, holdout)), caller, cache);
    }

    private TargetInvoker(
            LoadedEval eval, @Nullable Target callable, RetryingCaller caller, @Nullable ReplyCache cache) {
        PromptedModel prompted = eval.target().model();
        this.eval = eval;
        this.caller = caller;
        this.callable = callable;
        this.model = prompted == null ? null : new ModelLoop(eval, prompted, caller, cache);
    }

    Response ask(PendingTrial work, LiveAttempt attempt) throws Failure, InterruptedException {
        if (model != null) {
            return model.run(work, attempt);
        }
        EvidenceCollector collector = attempt.collector();
        Response response = requireNonNull(
                caller.call(
                        attempt,
                        () -> collector.beginAttempt(attempt.timeLeft()),
                        () -> requireNonNull(callable)
                                .run(
                                        work.testCase().task(),
                                        new Offer(
                                                attempt,
                                                collector.dispatcher().orElse(null),
                                                eval.loadedTools().offered()))),
                "the target returned null");
        collector.charge(eval.target().pricing().effortOf(response));
        return response;
    }

    /** What a target gets of an attempt. It is tied to one recorder, so a straggler cannot reach the next attempt's tools. */
    private record Offer(LiveAttempt attempt, @Nullable ToolDispatcher dispatcher, List<Model.Tool> tools)
            implements Attempt {
        @Override
        public Duration timeLeft() {
            return attempt.timeLeft();
        }

        @Override
        public ToolResult call(String tool, Object arguments) throws InterruptedException {
            return dispatcher == null
                    ? Attempt.super.call(tool, arguments)
                    : dispatcher.call(tool, Value.from(arguments));
        }

        @Override
        public Optional<Path> workdir() {
            return dispatcher == null ? Optional.empty() : dispatcher.workdir();
        }
    }
}
