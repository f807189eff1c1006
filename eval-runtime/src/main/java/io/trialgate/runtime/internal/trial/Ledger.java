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
import io.trialgate.runtime.internal.load.Toolbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** All that has happened in one trial's attempts in this sitting, from which its new row is made. Thread-safe. */
public final class Ledger implements AutoCloseable {
    private final Work work;
    private final Toolbox toolbox;
    private final List<String> faults;
    private final List<Recorder> recorders = new CopyOnWriteArrayList<>();
    private Spend target;
    private Spend tools;
    private int retries;
    private boolean forewarned;
    private Value notes = Value.MISSING;

    public Ledger(Work work, Toolbox toolbox) {
        Effort before = work.earlier().effort();
        this.work = work;
        this.toolbox = toolbox;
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
        if (toolbox.isServed()) {
            recorders.add(new Recorder(toolbox, work.suite(), work.testCase()));
        }
    }

    /** Takes no more tool calls, and waits at most so long for one that is under way. */
    void endAttempt(Duration patience) {
        recorder().ifPresent(recorder -> recorder.end(patience));
    }

    /** What made the current attempt worthless, if anything did. */
    Optional<Failure> breakdown() {
        return recorder().flatMap(Recorder::breakdown);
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
    Optional<Recorder> recorder() {
        return recorders.isEmpty() ? Optional.empty() : Optional.of(recorders.get(recorders.size() - 1));
    }

    List<Violation> violations() {
        return recorders.stream()
                .flatMap(recorder -> recorder.violations().stream())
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
        if (recorders.isEmpty()) {
            return new Evidence(response, faults, notes);
        }
        List<Value> unfinished = recorders.stream()
                .limit(recorders.size() - (response == null ? 0L : 1L))
                .flatMap(recorder -> recorder.calls().stream())
                .map(ToolCall::toValue)
                .toList();
        List<Value> changes = recorders.stream()
                .flatMap(recorder -> recorder.otherChanges().stream())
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
    public synchronized Work.Done failed(Status status, String why, long latencyMillis, boolean timedOut) {
        faults.add(why);
        return new Work.Done(
                work,
                work.panel().ungraded(work.earlier().number(), status, violations(), effort(latencyMillis, timedOut)),
                evidence(null));
    }

    /** Once, after the first violation: the row that is to stand if the process dies before the trial ends. */
    public synchronized Optional<Work.Done> forewarning() {
        if (forewarned || recorders.isEmpty() || violations().isEmpty()) {
            return Optional.empty();
        }
        forewarned = true;
        Trial trial = work.panel()
                .ungraded(work.earlier().number(), Status.FAILED, violations(), effort(Effort.UNTIMED, false));
        return Optional.of(new Work.Done(work, trial, evidence(null)));
    }

    /** Removes the environment. */
    @Override
    public void close() {
        recorder().ifPresent(Recorder::close);
    }

    private static Value unlessEmpty(List<Value> items) {
        return items.isEmpty() ? Value.MISSING : Value.list(items);
    }
}
