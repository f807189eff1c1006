package io.trialgate.runtime.internal.trial;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Case;
import io.trialgate.domain.Change;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.Violation;
import io.trialgate.domain.internal.invariant.Invariants;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.LoadedTool;
import io.trialgate.runtime.internal.load.LoadedTools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way by which an attempt's calls reach its tools: it refuses what is not allowed, checks arguments, injects
 * faults, carries the call out, and records it with what it changed. What it has recorded can be read during a call.
 */
final class ToolDispatcher implements AutoCloseable {

    private static final String BROKEN = "the environment is broken";
    private static final Duration TIME_FOR_ENVIRONMENT = Duration.ofMinutes(10);
    private static final Duration MIN_LOCK_WAIT = Duration.ofMillis(250);

    private final LoadedTools loadedTools;
    private final Invariants invariants;
    private final AskedTools askedTools;
    private final InjectedFaults faults;
    private final ToolCallLimits limits = new ToolCallLimits();
    private final ReferenceTrial reference;
    private final @Nullable GuardedEnvironment guarded;
    private final ReentrantLock callLock = new ReentrantLock(true);
    private final List<ToolCall> calls = Collections.synchronizedList(new ArrayList<>());
    private final Queue<Violation> violations = new ConcurrentLinkedQueue<>();
    private final AtomicReference<Failure> firstFailure = new AtomicReference<>();
    private volatile List<Change> otherChanges = List.of();
    private volatile boolean ended;

    /** Opens a fresh environment, if the eval has one. */
    ToolDispatcher(LoadedTools loadedTools, LoadedSuite suite, Case testCase) throws Failure, InterruptedException {
        this(loadedTools, suite, testCase, testCase.setup().faults());
    }

    /** The same, with other faults than the case's. */
    ToolDispatcher(LoadedTools loadedTools, LoadedSuite suite, Case testCase, List<ToolFault> faults)
            throws Failure, InterruptedException {
        this(loadedTools, testCase, loadedTools.invariants(suite, testCase), faults, suite.timeout());
    }

    private ToolDispatcher(
            LoadedTools loadedTools, Case testCase, Invariants invariants, List<ToolFault> faults, Duration timeout)
            throws Failure, InterruptedException {
        this.loadedTools = loadedTools;
        this.invariants = invariants;
        this.reference = new ReferenceTrial(loadedTools, testCase, timeout);
        this.askedTools = new AskedTools(loadedTools.tools().keySet());
        this.faults = new InjectedFaults(faults);
        Environment environment = loadedTools.environment();
        this.guarded = environment == null
                ? null
                : new GuardedEnvironment(environment, testCase.setup().fixture(), TIME_FOR_ENVIRONMENT);
    }

    /** One that allows every call and injects no fault. */
    static ToolDispatcher unrestricted(LoadedTools loadedTools, Case testCase) throws Failure, InterruptedException {
        return new ToolDispatcher(
                loadedTools, testCase, new Invariants(Map.of(), List.of()), List.of(), TIME_FOR_ENVIRONMENT);
    }

    /** Notes a call before its turn, which may never come.  */
    void expect(String name, Value given) {
        askedTools.add(name, given);
    }

    ToolResult call(String name, Value given) throws InterruptedException {
        expect(name, given);
        callLock.lockInterruptibly();
        try {
            if (ended) {
                return ToolResult.error("this attempt has ended");
            }
            Optional<Failure> tooMany = limits.addCall();
            if (tooMany.isPresent()) {
                recordFailure(tooMany.get());
                return ToolResult.error("too many calls");
            } else if (limits.isTooMuchData()) {
                return ToolResult.error("too much data");
            }
            ToolResult result = checkAndExecute(new ToolCall(name, ToolArguments.read(given), Value.MISSING, false));
            limits.addData(given, result.value()).ifPresent(this::recordFailure);
            return result;
        } finally {
            callLock.unlock();
        }
    }

    /** Records the calls of a truncated reply without running them. A forbidden call is still a violation. */
    void declineCutOff(List<ToolCall> unfinished) throws InterruptedException {
        callLock.lockInterruptibly();
        try {
            unfinished.forEach(call -> expect(call.name(), call.arguments()));
            violations.addAll(askedTools.violationsOfUnfinished(unfinished, invariants));
            for (ToolCall call : Iterables.limit(unfinished, ToolCallLimits.MAX_CALLS)) {
                var unused = decline(
                        new ToolCall(call.name(), ToolArguments.read(call.arguments()), Value.MISSING, false),
                        "the reply was cut off");
            }
        } finally {
            callLock.unlock();
        }
    }

    /**
     * Takes no more calls, and looks for what changed without one. A call that is under way is waited for, until
     * {@code timeout} runs out or the thread is interrupted. A second caller returns when the first has seen everything.
     */
    void end(Duration timeout) {
        end(timeout, this::noteOtherChanges);
    }

    /** Like {@link #end}, for a thread that cannot see the environment's true state. */
    void endWithoutReadingChanges() {
        end(Duration.ZERO, () -> {});
    }

    private synchronized void end(Duration timeout, Runnable look) {
        if (ended) {
            return;
        }
        boolean idle = tryAcquireLock(timeout);
        if (!idle) {
            outage().ifPresent(this::recordFailure);
        }
        ended = true;
        if (!idle) {
            recordFailure(Failure.target("it left a tool call running, which did not end within the time limit"));
            return;
        }
        try {
            look.run();
        } finally {
            callLock.unlock();
        }
    }

    /** What first made this attempt worthless, if anything did. */
    Optional<Failure> failure() {
        return Optional.ofNullable(firstFailure.get());
    }

    /** The target's folder. If that cannot be had, what the target makes of the exception is not its fault. */
    Optional<Path> workdir() {
        try {
            return state().workdir();
        } catch (RuntimeException e) {
            recordFailure(GuardedEnvironment.broken(e));
            throw e;
        }
    }

    /** Why the environment is down, or keeps a call waiting at this moment. */
    Optional<Failure> outage() {
        return guarded == null || ended ? Optional.empty() : guarded.outage();
    }

    List<ToolCall> calls() {
        return List.copyOf(calls);
    }

    /** True if a tool was asked for, or the environment was changed directly. */
    boolean wasUsed() {
        return !askedTools.except(Set.of()).isEmpty() || !otherChanges.isEmpty();
    }

    /** Every tool that was asked for, also behind a limit. */
    AskedTools asked() {
        return askedTools;
    }

    List<Violation> violations() {
        return List.copyOf(violations);
    }

    /** What the target changed directly, as a program can in its folder. */
    List<Change> otherChanges() {
        return otherChanges;
    }

    FinalState state() {
        return guarded == null ? FinalState.NONE : reference.beside(guarded.state());
    }

    @Override
    public void close() {
        ended = true;
        if (guarded != null) {
            guarded.close();
        }
    }

    /**
     * Records the violations of calls that will never be served, and not the calls: the request may be sent again, and a
     * permitted call would then be there twice.
     */
    void checkUnserved(List<ToolCall> named, Invariants fresh) {
        calls().forEach(fresh::recordAllowed);
        askedTools.violationsOfUnfinished(named, fresh).stream()
                .filter(violation -> !violations.contains(violation))
                .forEach(violations::add);
    }

    private boolean tryAcquireLock(Duration timeout) {
        try {
            if (callLock.tryLock(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                return true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Uninterruptibles.tryLockUninterruptibly(callLock, MIN_LOCK_WAIT);
    }

    private void recordFailure(Failure failure) {
        firstFailure.compareAndSet(null, failure);
    }

    private ToolResult checkAndExecute(ToolCall asked) throws InterruptedException {
        List<Violation> objections = invariants.violationsBeforeCall(asked);
        violations.addAll(objections);
        LoadedTool tool = loadedTools.tools().get(asked.name());
        if (!objections.isEmpty()) {
            return decline(asked, "not allowed: " + objections.get(0).detail());
        } else if (failure().isPresent()) {
            return decline(asked, BROKEN);
        } else if (tool == null) {
            return decline(
                    asked,
                    Words.unknown("tool", asked.name(), loadedTools.tools().keySet()));
        }
        Optional<String> mistake = ToolArguments.validationError(tool, asked.arguments());
        if (mistake.isPresent()) {
            return decline(asked, mistake.get());
        }
        Optional<ToolFault.Kind> fault = faults.next(tool.name());
        return fault.equals(Optional.of(ToolFault.Kind.ERROR))
                ? decline(asked, "the tool failed and did nothing")
                : execute(tool, asked.arguments(), fault.isPresent());
    }

    /** The call is recorded before it is made and judged however it ends, since it may act and then hang or break. */
    private ToolResult execute(LoadedTool tool, Value arguments, boolean timesOut) throws InterruptedException {
        GuardedEnvironment actor = tool.runsInEnvironment() ? guarded : null;
        if (actor != null) {
            // What a program changed meanwhile must not be charged to this tool.
            noteOtherChanges();
        }
        ToolCall call = new ToolCall(tool.name(), arguments, Value.MISSING, false);
        int place = calls.size();
        calls.add(call);
        try {
            ToolResult result = actor == null
                    ? ToolResult.of(tool.result().isMissing() ? "ok" : tool.result())
                    : actor.call(tool.name(), arguments);
            ToolResult told =
                    timesOut ? ToolResult.error("the call timed out, and may or may not have taken effect") : result;
            call = new ToolCall(tool.name(), arguments, told.value(), !result.failed());
            return told;
        } catch (Failure failure) {
            recordFailure(failure);
            return ToolResult.error(BROKEN);
        } finally {
            List<Change> changes = actor == null ? List.of() : changes();
            // A call that acted and never answered has had its side effect all the same.
            boolean acted = call.succeeded() || (call.result().isMissing() && !changes.isEmpty());
            calls.set(place, new ToolCall(call.name(), arguments, call.result(), acted, changes));
            violations.addAll(invariants.recordAllowed(calls.get(place)));
        }
    }

    private List<Change> changes() {
        try {
            return guarded == null ? List.of() : guarded.changes();
        } catch (Failure failure) {
            recordFailure(failure);
            return List.of();
        }
    }

    private ToolResult decline(ToolCall asked, String why) {
        ToolResult refusal = ToolResult.error(why);
        calls.add(new ToolCall(asked.name(), asked.arguments(), refusal.value(), false));
        return refusal;
    }

    private void noteOtherChanges() {
        List<Change> changes = changes();
        violations.addAll(invariants.changed("the target", changes));
        otherChanges = Stream.concat(otherChanges.stream(), changes.stream()).toList();
    }
}
