package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Response;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A service, a program or Java code as the target. Each try is an attempt of its own, in a fresh environment. */
record CallableTarget(LoadedEval eval, Target target, RetryingCaller caller) implements TargetInvoker {
    @Override
    public Response invoke(PendingTrial trial, TrialTimer attempt) throws Failure, InterruptedException {
        EvidenceCollector collector = attempt.collector();
        Response response = caller.call(attempt, () -> collector.beginAttempt(attempt.timeLeft()), () -> {
            try (Target.Session session = target.open(new TargetsAttempt(
                    attempt,
                    collector.dispatcher().orElse(null),
                    eval.loadedTools().offered()))) {
                Response reply = session.reply(trial.testCase().task());
                session.finish();
                return reply;
            }
        });
        collector.addSpend(eval.target().pricing().effortOf(requireNonNull(response, "the target returned null")));
        return response;
    }

    /** An attempt as the target sees it. It is tied to one dispatcher, so a late call cannot reach the next attempt's tools. */
    private record TargetsAttempt(
            TrialTimer attempt, @Nullable ToolDispatcher dispatcher, List<Model.Tool> tools) implements Attempt {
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
