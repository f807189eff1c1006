package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Change;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.runtime.internal.load.LoadedTools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what happens in the attempts of one trial: tool calls, changes, faults and spend. Thread-safe. */
public final class EvidenceCollector implements AutoCloseable {
    private final PendingTrial trial;
    private final LoadedTools loadedTools;
    private final List<String> faults;
    private final List<ToolDispatcher> dispatchers = new CopyOnWriteArrayList<>();
    private Spend target;
    private Spend tools;
    private int retries;
    private boolean violationTaken;
    private @Nullable ModelDetails model;

    public EvidenceCollector(PendingTrial trial, LoadedTools loadedTools) {
        Effort before = trial.earlier().effort();
        this.trial = trial;
        this.loadedTools = loadedTools;
        this.faults = new ArrayList<>(trial.evidence().faults());
        this.target = before.target();
        this.tools = before.tools();
        this.retries = before.retries() + (trial.earlier().status() == Status.NOT_RUN ? 0 : 1);
    }

    /** Begins an attempt in a fresh environment. What an earlier one broke still counts, and so does its breakdown. */
    void beginAttempt(Duration patience) throws Failure, InterruptedException {
        endAttempt(patience);
        requireSound();
        close();
        if (loadedTools.isServed()) {
            dispatchers.add(new ToolDispatcher(loadedTools, trial.suite(), trial.testCase()));
        }
    }

    /** Takes no more tool calls, and waits at most so long for one that is under way. */
    void endAttempt(Duration patience) {
        dispatcher().ifPresent(dispatcher -> dispatcher.end(patience));
    }

    /** What made the current attempt worthless, if anything did. */
    Optional<Failure> breakdown() {
        return dispatcher().flatMap(ToolDispatcher::breakdown);
    }

    void requireSound() throws Failure {
        Optional<Failure> failure = breakdown();
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** True if this attempt has a violation or a cost that must survive a resume. */
    synchronized boolean isWorthKeeping() {
        return !violations().isEmpty()
                || !target.equals(trial.earlier().effort().target());
    }

    /** The current attempt's; empty where no tools are served. */
    Optional<ToolDispatcher> dispatcher() {
        return dispatchers.isEmpty() ? Optional.empty() : Optional.of(dispatchers.get(dispatchers.size() - 1));
    }

    List<Violation> violations() {
        return dispatchers.stream()
                .flatMap(dispatcher -> dispatcher.violations().stream())
                .toList();
    }

    synchronized void charge(Effort reply) {
        target = target.plus(reply.target());
        tools = tools.plus(reply.tools());
    }

    synchronized void note(ModelDetails latest) {
        model = latest;
    }

    synchronized void retrying(String fault) {
        faults.add(fault);
        retries++;
    }

    private Effort effort(long latencyMillis, boolean timedOut) {
        return new Effort(latencyMillis, retries, timedOut, target, tools);
    }

    public PendingTrial trial() {
        return trial;
    }

    /** The observation of an attempt that gave a response. */
    synchronized Observation answered(Response reported, long latencyMillis) {
        Optional<ToolDispatcher> dispatcher = dispatcher();
        List<ToolCall> served = dispatcher.map(ToolDispatcher::calls).orElse(List.of());
        List<Violation> violations = Stream.concat(
                        violations().stream(),
                        loadedTools.review(trial.suite(), trial.testCase(), reported, served).stream())
                .toList();
        // Where calls were recorded, the target's own account of them is no evidence.
        Response response = dispatcher.isPresent() ? reported.withToolCalls(served) : reported;
        return new Observation(
                evidence(response),
                Status.NOT_RUN,
                violations,
                effort(latencyMillis, false),
                dispatcher.map(ToolDispatcher::state).orElse(FinalState.NONE),
                trial.earlierGrades().withoutVerdicts(),
                this::close);
    }

    /** The observation of a trial that left nothing to grade. */
    public synchronized Observation failed(Status cause, String why, long latencyMillis, boolean timedOut) {
        faults.add(why);
        return unanswered(cause, effort(latencyMillis, timedOut));
    }

    /** Gives, once, the observation that is to stand if the process dies after a violation and before the trial ends. */
    public synchronized Optional<Observation> takeFirstViolation() {
        if (violationTaken || violations().isEmpty()) {
            return Optional.empty();
        }
        violationTaken = true;
        return Optional.of(unanswered(Status.NOT_RUN, effort(Effort.UNTIMED, false)));
    }

    /** Removes the environment. */
    @Override
    public void close() {
        dispatcher().ifPresent(ToolDispatcher::close);
    }

    private Observation unanswered(Status cause, Effort effort) {
        return new Observation(
                evidence(null), cause, violations(), effort, FinalState.NONE, EarlierGrades.NONE, this::close);
    }

    private Evidence evidence(@Nullable Response response) {
        List<ToolCall> unfinished = dispatchers.stream()
                .limit(Math.max(0, dispatchers.size() - (response == null ? 0 : 1)))
                .flatMap(each -> each.calls().stream())
                .toList();
        List<Change> changes = dispatchers.stream()
                .flatMap(each -> each.otherChanges().stream())
                .toList();
        return new Evidence(response, faults, model, unfinished, changes, List.of(), false);
    }
}
