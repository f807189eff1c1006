package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.load.WorldEnvironment;
import io.trialgate.support.failure.CauseChain;
import io.trialgate.support.grading.GradingContext;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Evidence from the target itself, which gets the task in a fresh environment. */
public final class LiveEvidence implements EvidenceSource {
    private static final String END_UNKNOWN =
            "its process was killed or could not write, so the end of its attempt was never stored. That may have been a critical failure, so it is not tried again; start a new run";

    private final LoadedEval eval;
    private final LoadedTools tools;
    private final ModelCalls models;
    private final TargetInvoker target;
    private final StoredEvidence stored;
    private final BooleanSupplier shuttingDown;

    /** While {@code shuttingDown} is true, an exception from the target is not held against it. */
    public LiveEvidence(LoadedEval eval, TargetInvoker target, ModelCalls models, BooleanSupplier shuttingDown) {
        this.eval = eval;
        this.models = models;
        this.tools = eval.loadedTools();
        this.target = target;
        this.stored = new StoredEvidence(tools, eval.target().pricing());
        this.shuttingDown = shuttingDown;
    }

    @Override
    public void endRun() {
        target.endRun();
    }

    @Override
    public boolean canObserve(Evidence soFar) {
        return true;
    }

    /** True if there is no stored response, or it cannot be graded because the environment is gone or a secret was removed. */
    @Override
    public boolean callsTarget(Evidence soFar) {
        return callsTarget(tools, soFar);
    }

    /** Like {@link #callsTarget(Evidence)}, before there is a source. */
    public static boolean callsTarget(LoadedTools tools, Evidence soFar) {
        return soFar.response() == null || tools.environment() != null || soFar.redacted();
    }

    @Override
    public Optional<Observation> observe(PendingTrial trial, TrialMonitor monitor) throws InterruptedException {
        if (!callsTarget(trial.evidence())
                || (trial.evidence().unfinished() != null && hasFailed(trial, stored.observe(trial), monitor))) {
            return stored.observe(trial, monitor);
        } else if (trial.earlier().effort().endUnknown()) {
            return Optional.of(new EvidenceCollector(trial, tools)
                    .failed(Status.ENVIRONMENT_ERROR, END_UNKNOWN, Effort.UNTIMED, false));
        }
        TrialTimer attempt = new TrialTimer(
                trial.suite().timeout(),
                new EvidenceCollector(trial, tools),
                monitor::interrupted,
                monitor.isBoundToThread() && tools.environment() instanceof WorldEnvironment);
        monitor.attemptStarted(attempt);
        Optional<Observation> observed = Optional.empty();
        try {
            Response response = invoke(trial, attempt, monitor);
            if (attempt.tryComplete()) {
                observed = Optional.of(
                        attempt.timeLeft().isZero()
                                ? attempt.timedOut()
                                : attempt.collector().answered(response, attempt.latencyMillis()));
            }
        } catch (Failure failure) {
            if (attempt.tryComplete()) {
                observed = Optional.of(failed(trial, attempt, failure, monitor));
            }
        } catch (InterruptedException e) {
            // It came while the simulated user was graded, so it is no fault of the target's.
            monitor.interrupted();
            if (attempt.tryComplete()) {
                observed = Optional.of(failed(trial, attempt, Failure.fatal("it was interrupted"), monitor));
            }
        } finally {
            if (observed.isEmpty()) {
                attempt.collector().close();
            }
        }
        return observed;
    }

    /** The target's response, with its attempt ended. A broken environment outranks whatever the target made of it. */
    private Response invoke(PendingTrial trial, TrialTimer attempt, TrialMonitor monitor)
            throws Failure, InterruptedException {
        SimulatedUser user = userOf(attempt);
        Response response = null;
        Failure failure = null;
        try {
            response = target.withRetries(attempt, () -> converse(trial, attempt, user, monitor));
        } catch (Failure e) {
            failure = e;
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Exception | Error e) {
            // Other JVM languages throw checked exceptions without declaring them.
            failure = shuttingDown.getAsBoolean()
                    ? Failure.fatal("the executor was shut down")
                    : Failure.target(CauseChain.of(e).describe()).withCause(e);
        }
        if (failure != null && CauseChain.of(failure).showsInterrupt()) {
            monitor.interrupted();
        }
        attempt.collector().endAttempt(attempt.timeLeft());
        attempt.collector().checkReportedCalls();
        attempt.collector().throwIfFailed();
        if (user != null && (failure == null || !failure.kind().isOutage()) && !attempt.isCompleted()) {
            user.grade();
        }
        if (response == null) {
            throw requireNonNull(failure);
        } else if (response.toolCalls() == null && tools.needsTranscript(trial.suite(), trial.testCase())) {
            throw Failure.environment("the target gave no transcript, so its tool calls could not be checked");
        }
        return response;
    }

    /** One attempt, from a fresh environment to the end of its conversation. */
    private Response converse(
            PendingTrial trial, TrialTimer attempt, @Nullable SimulatedUser user, TrialMonitor monitor)
            throws Failure, InterruptedException {
        attempt.restart();
        attempt.collector().beginAttempt(attempt.timeLeft());
        try (Target.Session session = target.open(trial, attempt)) {
            return new ConversationDriver(tools, attempt.collector(), session, user).run();
        } catch (Failure failure) {
            throw failure.isRetryable() && hasFailed(trial, attempt.collector().soFar(), monitor)
                    ? failure.withoutRetry()
                    : failure;
        }
    }

    /** True if a conversation that was cut short had already failed, which starting it again must not erase. */
    private boolean hasFailed(PendingTrial trial, Observation cutShort, TrialMonitor monitor)
            throws InterruptedException {
        if (cutShort.evidence().unfinished() == null) {
            return false;
        }
        Trial graded = TrialGrader.CALLING_NOTHING
                .grade(trial, cutShort, new GradingContext() {
                    @Override
                    public void onStuck(Trial givenUp) {
                        monitor.giveUp(TrialGrader.finished(trial, cutShort, givenUp));
                    }
                })
                .trial();
        return eval.canaries()
                        .inspect(trial.testCase(), graded, cutShort.evidence())
                        .status()
                == Status.FAILED;
    }

    private @Nullable SimulatedUser userOf(TrialTimer attempt) {
        String instructions = attempt.collector().trial().testCase().script().userInstructions();
        return instructions == null
                ? null
                : new SimulatedUser(requireNonNull(eval.user()), models, attempt.collector(), instructions);
    }

    private static Observation failed(PendingTrial trial, TrialTimer attempt, Failure failure, TrialMonitor monitor) {
        Failure.Kind kind = failure.kind();
        if (failure.getCause() != null) {
            monitor.thrown(
                    trial, kind.isOutage() ? "Something that the trial needs" : "The target", failure.getCause());
        }
        if (kind == Failure.Kind.FATAL) {
            monitor.stopRun(trial.callContext().displayMessage(failure.getMessage()));
        } else if (!kind.isOutage() && attempt.timeLeft().isZero()) {
            return attempt.timedOut();
        }
        // It is not timed: an outage says nothing about how fast the target is, and a crash would flatter it.
        return attempt.collector()
                .failed(kind.status(), failure.getMessage(), Effort.UNTIMED, kind == Failure.Kind.TIMEOUT);
    }
}
