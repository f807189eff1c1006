package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Change;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.load.LoadedTools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** All that has happened in one trial's attempts in this segment, from which its new row is made. Thread-safe. */
public final class EvidenceCollector implements AutoCloseable {
    private final PendingTrial work;
    private final LoadedTools loadedTools;
    private final List<String> faults;
    private final List<ToolDispatcher> dispatchers = new CopyOnWriteArrayList<>();
    private Spend target;
    private Spend tools;
    private int retries;
    private boolean forewarned;
    private Value notes = Value.MISSING;

    public EvidenceCollector(PendingTrial work, LoadedTools loadedTools) {
        Effort before = work.earlier().effort();
        this.work = work;
        this.loadedTools = loadedTools;
        this.faults = new ArrayList<>(work.evidence().faults());
        this.target = before.target();
        this.tools = before.tools();
        this.retries = before.retries() + (work.earlier().status() == Status.NOT_RUN ? 0 : 1);
    }

    /** Begins an attempt in a fresh environment. What an earlier one broke still counts, and so does its breakdown. */
    void beginAttempt(Duration patience) throws Failure, InterruptedException {
        endAttempt(patience);
        requireSound();
        close();
        if (loadedTools.isServed()) {
            dispatchers.add(new ToolDispatcher(loadedTools, work.suite(), work.testCase()));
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

    /** Whether it holds what a resume must not forget: a violation, or a reply that was paid for. */
    synchronized boolean isWorthKeeping() {
        return !violations().isEmpty() || !target.equals(work.earlier().effort().target());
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

    synchronized void note(Value latest) {
        notes = latest;
    }

    synchronized void retrying(String fault) {
        faults.add(fault);
        retries++;
    }

    synchronized Effort effort(long latencyMillis, boolean timedOut) {
        return new Effort(latencyMillis, retries, timedOut, target, tools);
    }

    /** The evidence, with the calls and changes that the response does not hold. */
    synchronized Evidence evidence(@Nullable Response response) {
        if (dispatchers.isEmpty()) {
            return new Evidence(response, faults, notes);
        }
        List<Value> unfinished = dispatchers.stream()
                .limit(dispatchers.size() - (response == null ? 0L : 1L))
                .flatMap(dispatcher -> dispatcher.calls().stream())
                .map(ToolCall::toValue)
                .toList();
        List<Value> changes = dispatchers.stream()
                .flatMap(dispatcher -> dispatcher.otherChanges().stream())
                .map(Change::toValue)
                .toList();
        return new Evidence(
                response,
                faults,
                notes.toBuilder()
                        .put(Evidence.UNFINISHED_CALLS, unlessEmpty(unfinished))
                        .put("other_changes", unlessEmpty(changes))
                        .build());
    }

    /** The row of a trial that left nothing to grade. A violation makes it a failure, whatever else went wrong. */
    public synchronized PendingTrial.Done failed(Status status, String why, long latencyMillis, boolean timedOut) {
        faults.add(why);
        return new PendingTrial.Done(
                work,
                work.caseGraders()
                        .ungraded(work.earlier().number(), status, violations(), effort(latencyMillis, timedOut)),
                evidence(null));
    }

    /** Once, after the first violation: the row that is to stand if the process dies before the trial ends. */
    public synchronized Optional<PendingTrial.Done> forewarning() {
        if (forewarned || dispatchers.isEmpty() || violations().isEmpty()) {
            return Optional.empty();
        }
        forewarned = true;
        Trial trial = work.caseGraders()
                .ungraded(work.earlier().number(), Status.FAILED, violations(), effort(Effort.UNTIMED, false));
        return Optional.of(new PendingTrial.Done(work, trial, evidence(null)));
    }

    /** Removes the environment. */
    @Override
    public void close() {
        dispatcher().ifPresent(ToolDispatcher::close);
    }

    private static Value unlessEmpty(List<Value> items) {
        return items.isEmpty() ? Value.MISSING : Value.list(items);
    }
}
