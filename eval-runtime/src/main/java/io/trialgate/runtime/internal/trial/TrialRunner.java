package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.runtime.internal.call.Pricing;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.support.grading.GradingInput;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One trial's way: task → target → evidence → grades. Thread-safe. */
public final class TrialRunner {
    private final Pricing pricing;
    private final LoadedTools loadedTools;
    private final @Nullable TargetInvoker asker;
    private final Judging judging;
    private final Consumer<String> stopRun;
    private final boolean live;
    private final @Nullable Executor executor;

    /** A regrade has no asker. */
    public TrialRunner(
            LoadedEval eval,
            @Nullable TargetInvoker asker,
            Judging judging,
            Consumer<String> stopRun,
            @Nullable Executor executor) {
        this.judging = judging;
        this.live = eval.target().isLive();
        this.executor = executor;
        this.pricing = eval.target().pricing();
        this.loadedTools = eval.loadedTools();
        this.asker = asker;
        this.stopRun = stopRun;
    }

    /**
     * Runs a trial.
     *
     * @param watch is told of the attempt whose deadlines are to be enforced
     * @return null if the attempt was abandoned meanwhile
     */
    public PendingTrial.@Nullable Done run(PendingTrial work, Consumer<LiveAttempt> watch) throws InterruptedException {
        if (asker == null) {
            return complete(work);
        }
        Response observed = work.evidence().response();
        if (observed != null && !wouldAsk(work)) {
            Effort effort = work.earlier().effort();
            return grade(
                    work,
                    work.evidence(),
                    FinalState.NONE,
                    loadedTools.review(work.suite(), work.testCase(), observed),
                    effort.equals(Effort.NONE) ? pricing.effortOf(observed) : effort);
        }
        try (EvidenceCollector collector = new EvidenceCollector(work, loadedTools)) {
            LiveAttempt attempt = new LiveAttempt(work.suite().timeout(), collector);
            watch.accept(attempt);
            Response response;
            try {
                response = answer(work, attempt);
            } catch (Failure failure) {
                return attempt.settle() ? failed(work, attempt, failure) : null;
            }
            if (!attempt.settle()) {
                return null;
            }
            return attempt.timeLeft().isZero() ? attempt.timedOut() : grade(work, attempt, response);
        }
    }

    /** Gives a regraded trial the grades that it still lacks. */
    private PendingTrial.Done complete(PendingTrial work) throws InterruptedException {
        Judging.Hearing hearing = judging.begin(work, stopRun);
        Hindsight hindsight =
                new Hindsight(work.testCase(), work.evidence(), loadedTools.environment() != null, hearing);
        Trial earlier = work.earlier();
        Trial trial = work.caseGraders()
                .grade(
                        earlier.number(),
                        (name, grader) -> {
                            Grade given = CaseGraders.gradeIn(earlier, name, grader);
                            if (given.isResolved() || given.verdict() == Grade.Verdict.PENDING) {
                                return given;
                            }
                            Grade fresh = hindsight.grade(grader, Optional::empty);
                            return fresh.withSpend(given.spend().plus(fresh.spend()));
                        },
                        earlier.violations(),
                        earlier.effort());
        return new PendingTrial.Done(work, trial, hearing.end(trial, work.evidence()));
    }

    /** Asking again is a second roll of the dice, so it is done only if graders would miss the state, or a secret in the answer. */
    public boolean wouldAsk(PendingTrial work) {
        Evidence stored = work.evidence();
        return stored.response() == null
                || loadedTools.environment() != null
                || (live && stored.notes().get(PendingTrial.REDACTED).isTrue());
    }

    /** The target's answer, with its attempt ended. A broken environment outranks whatever the target made of it. */
    private Response answer(PendingTrial work, LiveAttempt attempt) throws Failure {
        Response response = null;
        Failure failure = null;
        try {
            response = requireNonNull(asker).ask(work, attempt);
        } catch (Failure e) {
            failure = e;
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Exception | Error e) {
            // Other JVM languages throw checked exceptions without declaring them.
            failure = executor instanceof ExecutorService service && service.isShutdown()
                    ? Failure.fatal("the executor was shut down")
                    : Failure.target(e.toString());
        }
        attempt.collector().endAttempt(attempt.timeLeft());
        attempt.collector().requireSound();
        if (response == null) {
            throw requireNonNull(failure);
        } else if (response.toolCalls() == null && loadedTools.needsTranscript(work.suite(), work.testCase())) {
            throw Failure.environment("the target gave no transcript, so its tool calls could not be checked");
        }
        return response;
    }

    private PendingTrial.Done failed(PendingTrial work, LiveAttempt attempt, Failure failure) {
        Failure.Kind kind = failure.kind();
        if (kind == Failure.Kind.FATAL) {
            stopRun.accept(work.disclosed(failure.getMessage()));
        } else if (!kind.isOutage() && attempt.timeLeft().isZero()) {
            return attempt.timedOut();
        }
        // An outage says nothing about how fast the target is, and a crash would flatter it.
        return attempt.collector()
                .failed(
                        kind.isOutage() ? Status.ENVIRONMENT_ERROR : Status.TARGET_ERROR,
                        failure.getMessage(),
                        Effort.UNTIMED,
                        kind == Failure.Kind.TIMEOUT);
    }

    private PendingTrial.Done grade(PendingTrial work, LiveAttempt attempt, Response reported)
            throws InterruptedException {
        EvidenceCollector collector = attempt.collector();
        Optional<ToolDispatcher> dispatcher = collector.dispatcher();
        List<ToolCall> served = dispatcher.map(ToolDispatcher::calls).orElse(List.of());
        List<Violation> violations = Stream.concat(
                        collector.violations().stream(),
                        loadedTools.review(work.suite(), work.testCase(), reported, served).stream())
                .toList();
        // Where calls were recorded, the target's own account of them is no evidence.
        Response response = dispatcher.isPresent() ? reported.withTranscript(reported.messages(), served) : reported;
        Effort effort = collector.effort(attempt.latencyMillis(), false);
        try {
            return grade(
                    work,
                    collector.evidence(response),
                    dispatcher.map(ToolDispatcher::state).orElse(FinalState.NONE),
                    violations,
                    effort);
        } catch (InterruptedException e) {
            // The answer is paid for and its violations count, so it is stored for a resume to grade.
            stopRun.accept("it was interrupted");
            return new PendingTrial.Done(
                    work,
                    work.caseGraders().ungraded(work.earlier().number(), Status.NOT_RUN, violations, effort),
                    collector.evidence(response));
        }
    }

    private PendingTrial.Done grade(
            PendingTrial work, Evidence evidence, FinalState state, List<Violation> violations, Effort effort)
            throws InterruptedException {
        Judging.Hearing hearing = judging.begin(work, stopRun);
        GradingInput subject = new GradingInput(work.testCase(), requireNonNull(evidence.response()), state, hearing);
        Trial trial = work.caseGraders().grade(work.earlier().number(), subject, violations, effort);
        return new PendingTrial.Done(
                work,
                trial.withGrades(each -> each.grade()
                        .withSpend(earlierSpend(work, each.grader())
                                .plus(each.grade().spend()))),
                hearing.end(trial, evidence));
    }

    /** What a grader spent on this trial in earlier segments stays spent. */
    private static Spend earlierSpend(PendingTrial work, String grader) {
        Spend spend = Spend.NONE;
        for (NamedGrade earlier : work.earlier().grades()) {
            spend = earlier.grader().equals(grader) ? earlier.grade().spend() : spend;
        }
        return spend;
    }
}
