package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Secrecy;
import io.trialgate.ports.Target;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.Caller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.PromptedModel;
import io.trialgate.runtime.internal.store.Archive;
import io.trialgate.runtime.internal.store.ReplyCache;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gets a live target's answer to one trial's task. Thread-safe. */
public final class Asker {
    private final LoadedEval eval;
    private final Caller caller;
    private final @Nullable Target callable;
    private final @Nullable ModelLoop model;

    /** Call it once the cases' fixtures are known, so that a sandbox hides them too. */
    public static Asker of(
            LoadedEval eval, List<SuitePlan> plans, Archive archive, Caller caller, @Nullable ReplyCache cache) {
        Set<Path> hidden = new HashSet<>(eval.answerFiles());
        archive.folder().ifPresent(hidden::add);
        boolean holdout = plans.stream()
                .anyMatch(plan -> plan.kind() == SuiteKind.HOLDOUT && plan.extent() != SuitePlan.Extent.NOTHING);
        Target callable = eval.target().callable();
        return new Asker(eval, callable == null ? null : callable.forRun(new Secrecy(hidden, holdout)), caller, cache);
    }

    private Asker(LoadedEval eval, @Nullable Target callable, Caller caller, @Nullable ReplyCache cache) {
        PromptedModel prompted = eval.target().model();
        this.eval = eval;
        this.caller = caller;
        this.callable = callable;
        this.model = prompted == null ? null : new ModelLoop(eval, prompted, caller, cache);
    }

    Response ask(Work work, LiveAttempt attempt) throws Failure, InterruptedException {
        if (model != null) {
            return model.run(work, attempt);
        }
        Ledger ledger = attempt.ledger();
        Response response = requireNonNull(
                caller.call(
                        attempt,
                        () -> ledger.beginAttempt(attempt.timeLeft()),
                        () -> requireNonNull(callable)
                                .run(
                                        work.testCase().task(),
                                        new Offer(
                                                attempt,
                                                ledger.recorder().orElse(null),
                                                eval.toolbox().offered()))),
                "the target returned null");
        ledger.charge(eval.target().tariff().effortOf(response));
        return response;
    }

    /** What a target gets of an attempt. It is tied to one recorder, so a straggler cannot reach the next attempt's tools. */
    private record Offer(LiveAttempt attempt, @Nullable Recorder recorder, List<Model.Tool> tools) implements Attempt {
        @Override
        public Duration timeLeft() {
            return attempt.timeLeft();
        }

        @Override
        public ToolResult call(String tool, Object arguments) throws InterruptedException {
            return recorder == null ? Attempt.super.call(tool, arguments) : recorder.call(tool, Value.from(arguments));
        }

        @Override
        public Optional<Path> workdir() {
            return recorder == null ? Optional.empty() : recorder.workdir();
        }
    }
}
