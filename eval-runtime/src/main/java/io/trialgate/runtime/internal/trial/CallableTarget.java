package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.support.failure.Failures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A service, a program or Java code as the target. It may have acted before an outage, so a retry is a whole new attempt. */
record CallableTarget(LoadedEval eval, Target target, RetryingCaller caller) implements TargetInvoker {
    @Override
    public Target.Session open(PendingTrial trial, TrialTimer timer) {
        return new TimedSession(this, trial.number(), timer);
    }

    @Override
    public Response withRetries(TrialTimer timer, RetryingCaller.Request<Response> attempt)
            throws Failure, InterruptedException {
        return caller.withRetries(timer, attempt);
    }

    @Override
    public void endRun() {
        target.endRun();
    }

    /** An exception that shows an outage becomes that failure here, where pacing and retries can still act on it. */
    private static <T> T classified(RetryingCaller.Request<T> request) throws Failure, InterruptedException {
        try {
            return request.send();
        } catch (Exception e) {
            Optional<Failure> failure = Failures.ofApplication(e);
            if (failure.isPresent()) {
                throw failure.get();
            }
            throw e;
        }
    }

    /** The target's own session, which is opened in the first turn's request. */
    private static final class TimedSession implements Target.Session {
        private final CallableTarget invoker;
        private final TrialTimer timer;
        private final Attempt attempt;
        private Target.@Nullable Session session;

        TimedSession(CallableTarget invoker, int trial, TrialTimer timer) {
            EvidenceCollector collector = timer.collector();
            this.invoker = invoker;
            this.timer = timer;
            this.attempt = new TargetsAttempt(
                    timer,
                    UUID.randomUUID().toString(),
                    trial,
                    collector.conversation(),
                    collector.dispatcher().orElse(null),
                    invoker.eval.loadedTools().offered());
        }

        @Override
        public Response reply(Task task) throws Failure, InterruptedException {
            Response response = invoker.caller.once(timer, () -> classified(() -> opened().reply(task)));
            timer.collector()
                    .spent()
                    .addReply(invoker.eval
                            .target()
                            .pricing()
                            .effortOf(requireNonNull(response, "the target returned null")));
            return response;
        }

        private Target.Session opened() throws Failure, InterruptedException {
            if (session == null) {
                session = invoker.target.open(attempt);
            }
            return session;
        }

        @Override
        public void finish() throws Failure, InterruptedException {
            if (session != null) {
                timer.begin(null, () -> {});
                try {
                    Target.Session open = session;
                    var unused = classified(() -> {
                        open.finish();
                        return true;
                    });
                } finally {
                    timer.end();
                }
            }
        }

        @Override
        public void close() {
            if (session != null) {
                session.close();
            }
        }
    }

    /** An attempt as the target sees it. It is tied to one dispatcher, so a late call cannot reach the next attempt's tools. */
    private record TargetsAttempt(
            TrialTimer timer,
            String session,
            int trial,
            ConversationLog conversation,
            @Nullable ToolDispatcher dispatcher,
            List<Model.Tool> tools)
            implements Attempt {
        @Override
        public Duration timeLeft() {
            return timer.timeLeft();
        }

        @Override
        public List<Message> messages() {
            return conversation.messages();
        }

        @Override
        public ToolResult call(String tool, Object arguments) throws InterruptedException {
            return dispatcher == null
                    ? Attempt.super.call(tool, arguments)
                    : dispatcher.call(tool, Value.from(arguments));
        }

        @Override
        public void reportRefusedHost(String host) {
            timer.collector().addRefusedHost(host);
        }

        @Override
        public void reportStartUp(Duration time) {
            timer.setStartUp(time);
        }

        @Override
        public void explainTimeout(Supplier<String> explanation) {
            timer.explainTimeout(explanation);
        }

        @Override
        public Optional<Path> workdir() {
            return dispatcher == null ? Optional.empty() : dispatcher.workdir();
        }
    }
}
