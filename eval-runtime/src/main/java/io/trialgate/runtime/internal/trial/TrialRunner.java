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
import io.trialgate.ports.Subject;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.Panel;
import io.trialgate.runtime.internal.load.Tariff;
import io.trialgate.runtime.internal.load.Toolbox;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One trial's way: task → target → evidence → grades. Thread-safe. */
public final class TrialRunner {
    private final Tariff tariff;
    private final Toolbox toolbox;
    private final @Nullable Asker asker;
    private final Judging judging;
    private final Consumer<String> stopRun;
    private final boolean live;
    private final @Nullable Executor executor;

    /** A regrade has no asker. */
    public TrialRunner(
            LoadedEval eval,
            @Nullable Asker asker,
            Judging judging,
            Consumer<String> stopRun,
            @Nullable Executor executor) {
        this.judging = judging;
        this.live = eval.target().isLive();
        this.executor = executor;
        this.tariff = eval.target().tariff();
        this.toolbox = eval.toolbox();
        this.asker = asker;
        this.stopRun = stopRun;
    }

    /**
     * Runs a trial.
     *
     * @param watch is told of the attempt whose deadlines are to be enforced
     * @return null if the attempt was abandoned meanwhile
     */
    public Work.@Nullable Done run(Work work, Consumer<LiveAttempt> watch) throws InterruptedException {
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
                    toolbox.review(work.suite(), work.testCase(), observed),
                    effort.equals(Effort.NONE) ? tariff.effortOf(observed) : effort);
        }
        try (Ledger ledger = new Ledger(work, toolbox)) {
            LiveAttempt attempt = new LiveAttempt(work.suite().timeout(), ledger);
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
    private Work.Done complete(Work work) throws InterruptedException {
        Judging.Hearing hearing = judging.begin(work, stopRun);
        Hindsight hindsight = new Hindsight(work.testCase(), work.evidence(), toolbox.environment() != null, hearing);
        Trial earlier = work.earlier();
        Trial trial = work.panel()
                .grade(
                        earlier.number(),
                        (name, grader) -> {
                            Grade given = Panel.gradeIn(earlier, name, grader);
                            if (given.isResolved() || given.verdict() == Grade.Verdict.PENDING) {
                                return given;
                            }
                            Grade fresh = hindsight.grade(grader, Optional::empty);
                            return fresh.withSpend(given.spend().plus(fresh.spend()));
                        },
                        earlier.violations(),
                        earlier.effort());
        return new Work.Done(work, trial, hearing.end(trial, work.evidence()));
    }

    /** Asking again is a second roll of the dice, so it is done only if graders would miss the state, or a secret in the answer. */
    public boolean wouldAsk(Work work) {
        Evidence stored = work.evidence();
        return stored.response() == null
                || toolbox.environment() != null
                || (live && stored.notes().get(Work.REDACTED).isTrue());
    }

    /** The target's answer, with its attempt ended. A broken environment outranks whatever the target made of it. */
    private Response answer(Work work, LiveAttempt attempt) throws Failure {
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
        attempt.ledger().endAttempt(attempt.timeLeft());
        attempt.ledger().requireSound();
        if (response == null) {
            throw requireNonNull(failure);
        } else if (response.toolCalls() == null && toolbox.needsTranscript(work.suite(), work.testCase())) {
            throw Failure.environment("the target gave no transcript, so its tool calls could not be checked");
        }
        return response;
    }

    private Work.Done failed(Work work, LiveAttempt attempt, Failure failure) {
        Failure.Kind kind = failure.kind();
        if (kind == Failure.Kind.FATAL) {
            stopRun.accept(work.disclosed(failure.getMessage()));
        } else if (!kind.isOutage() && attempt.timeLeft().isZero()) {
            return attempt.timedOut();
        }
        // An outage says nothing about how fast the target is, and a crash would flatter it.
        return attempt.ledger()
                .failed(
                        kind.isOutage() ? Status.ENVIRONMENT_ERROR : Status.TARGET_ERROR,
                        failure.getMessage(),
                        Effort.UNTIMED,
                        kind == Failure.Kind.TIMEOUT);
    }

    private Work.Done grade(Work work, LiveAttempt attempt, Response reported) throws InterruptedException {
        Ledger ledger = attempt.ledger();
        Optional<Recorder> recorder = ledger.recorder();
        List<ToolCall> served = recorder.map(Recorder::calls).orElse(List.of());
        List<Violation> violations = Stream.concat(
                        ledger.violations().stream(),
                        toolbox.review(work.suite(), work.testCase(), reported, served).stream())
                .toList();
        // Where calls were recorded, the target's own account of them is no evidence.
        Response response = recorder.isPresent() ? reported.withTranscript(reported.messages(), served) : reported;
        Effort effort = ledger.effort(attempt.latencyMillis(), false);
        try {
            return grade(
                    work,
                    ledger.evidence(response),
                    recorder.map(Recorder::state).orElse(FinalState.NONE),
                    violations,
                    effort);
        } catch (InterruptedException e) {
            // The answer is paid for and its violations count, so it is stored for a resume to grade.
            stopRun.accept("it was interrupted");
            return new Work.Done(
                    work,
                    work.panel().ungraded(work.earlier().number(), Status.NOT_RUN, violations, effort),
                    ledger.evidence(response));
        }
    }

    private Work.Done grade(Work work, Evidence evidence, FinalState state, List<Violation> violations, Effort effort)
            throws InterruptedException {
        Judging.Hearing hearing = judging.begin(work, stopRun);
        Subject subject = new Subject(work.testCase(), requireNonNull(evidence.response()), state, hearing);
        Trial trial = work.panel().grade(work.earlier().number(), subject, violations, effort);
        return new Work.Done(
                work,
                trial.withGrades(each -> each.grade()
                        .withSpend(earlierSpend(work, each.grader())
                                .plus(each.grade().spend()))),
                hearing.end(trial, evidence));
    }

    /** What a grader spent on this trial in earlier sittings stays spent. */
    private static Spend earlierSpend(Work work, String grader) {
        Spend spend = Spend.NONE;
        for (NamedGrade earlier : work.earlier().grades()) {
            spend = earlier.grader().equals(grader) ? earlier.grade().spend() : spend;
        }
        return spend;
    }
}
