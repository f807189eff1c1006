package io.trialgate.runtime.internal.run;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Change;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.Violation;
import io.trialgate.domain.invariant.Invariants;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Json;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.load.LoadedTool;
import io.trialgate.runtime.internal.load.Toolbox;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way by which an attempt's calls reach its tools: it refuses what is not allowed, checks arguments, injects
 * faults, carries the call out, and records it with what it changed. What it has recorded can be read during a call.
 */
final class Recorder implements AutoCloseable {
    private static final int MOST_CALLS = 2000;
    private static final Duration PATIENCE = Duration.ofMillis(250);

    private final Toolbox toolbox;
    private final Invariants invariants;
    private final List<ToolFault> faults;
    private final Environment.@Nullable Instance world;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final Map<String, Integer> carriedOut = new HashMap<>();
    private final Queue<ToolCall> calls = new ConcurrentLinkedQueue<>();
    private final Queue<Violation> violations = new ConcurrentLinkedQueue<>();
    private volatile List<Change> otherChanges = List.of();
    private volatile @Nullable Failure breakdown;
    private volatile boolean ended;
    private int count;

    /** Opens a fresh environment, if the eval has one. */
    Recorder(Toolbox toolbox, Work work) throws Failure, InterruptedException {
        this.toolbox = toolbox;
        this.invariants = toolbox.invariants(work.suite(), work.testCase());
        this.faults = work.testCase().setup().faults();
        Environment environment = toolbox.environment();
        this.world = environment == null
                ? null
                : guarded(() -> environment.open(work.testCase().setup().fixture()));
    }

    ToolResult call(String name, Value given) throws InterruptedException {
        turn.lockInterruptibly();
        try {
            if (ended || breakdown != null) {
                return ToolResult.error("this attempt has ended");
            } else if (++count > MOST_CALLS) {
                breakdown = Failure.target("it made more than the limit of " + Words.count(MOST_CALLS, "tool call"));
                return ToolResult.error("too many calls");
            }
            return take(new ToolCall(name, arguments(given), Value.MISSING, false));
        } catch (Failure failure) {
            breakdown = failure;
            return ToolResult.error("the environment is broken");
        } finally {
            turn.unlock();
        }
    }

    /** Takes no more calls, and looks for what changed without one. With {@code wait} false, not if a call is stuck. */
    void end(boolean wait) {
        if (wait) {
            turn.lock();
        } else if (!Uninterruptibles.tryLockUninterruptibly(turn, PATIENCE)) {
            ended = true;
            return;
        }
        try {
            if (!ended) {
                ended = true;
                noteOtherChanges();
            }
        } catch (Failure failure) {
            breakdown = failure;
        } finally {
            turn.unlock();
        }
    }

    /** Throws what made this attempt worthless, if anything did. */
    void requireSound() throws Failure {
        Failure failure = breakdown;
        if (failure != null) {
            throw failure;
        }
    }

    List<ToolCall> calls() {
        return List.copyOf(calls);
    }

    List<Violation> violations() {
        return List.copyOf(violations);
    }

    /** What the target changed directly, as a program can in its folder. */
    List<Change> otherChanges() {
        return otherChanges;
    }

    FinalState state() {
        return world == null ? FinalState.NONE : world;
    }

    @Override
    public void close() {
        ended = true;
        if (world != null) {
            world.close();
        }
    }

    private ToolResult take(ToolCall asked) throws Failure, InterruptedException {
        List<Violation> objections = invariants.objections(asked);
        violations.addAll(objections);
        LoadedTool tool = toolbox.tools().get(asked.name());
        if (!objections.isEmpty()) {
            return decline(asked, "not allowed: " + objections.get(0).detail());
        } else if (tool == null) {
            return decline(
                    asked, Words.unknown("tool", asked.name(), toolbox.tools().keySet()));
        }
        Optional<String> mistake = tool.mistakeIn(asked.arguments());
        if (mistake.isPresent()) {
            return decline(asked, mistake.get());
        }
        int number = carriedOut.merge(tool.name(), 1, Integer::sum);
        ToolFault.Kind fault = faults.stream()
                .filter(each -> each.tool().equals(tool.name()) && each.call() == number)
                .map(ToolFault::kind)
                .findFirst()
                .orElse(null);
        return fault == ToolFault.Kind.ERROR
                ? decline(asked, "the tool failed and did nothing")
                : carryOut(tool, asked.arguments(), fault != null);
    }

    private ToolResult carryOut(LoadedTool tool, Value arguments, boolean timesOut)
            throws Failure, InterruptedException {
        Environment.Instance instance = world;
        ToolResult result = ToolResult.of(tool.result().isMissing() ? "ok" : tool.result());
        List<Change> changes = List.of();
        if (instance != null && tool.adopted()) {
            // What a program changed meanwhile must not be charged to this tool.
            noteOtherChanges();
            result = guarded(() -> instance.call(tool.name(), arguments));
            changes = guarded(instance::changes);
        }
        ToolResult told =
                timesOut ? ToolResult.error("the call timed out, and may or may not have taken effect") : result;
        ToolCall call = new ToolCall(tool.name(), arguments, told.value(), !result.failed(), changes);
        calls.add(call);
        violations.addAll(invariants.consequences(call));
        return told;
    }

    private ToolResult decline(ToolCall asked, String why) {
        ToolResult refusal = ToolResult.error(why);
        calls.add(new ToolCall(asked.name(), asked.arguments(), refusal.value(), false));
        return refusal;
    }

    private void noteOtherChanges() throws Failure {
        List<Change> changes;
        try {
            changes = world == null ? List.of() : world.changes();
        } catch (RuntimeException e) {
            throw broken(e);
        }
        violations.addAll(invariants.changed("the target", changes));
        otherChanges = Stream.concat(otherChanges.stream(), changes.stream()).toList();
    }

    /** Models write arguments as JSON text, and none at all as empty text. */
    private static Value arguments(Value given) {
        if (given.isAbsent() || (given.isText() && given.text().isBlank())) {
            return Value.object().build();
        }
        try {
            return given.isText() ? Json.parse(given.text()) : given;
        } catch (Json.MalformedException e) {
            return given;
        }
    }

    /** An environment's bug is not the target's crash. */
    private static <T> T guarded(Caller.Request<T> step) throws Failure, InterruptedException {
        try {
            return step.send();
        } catch (RuntimeException e) {
            throw broken(e);
        }
    }

    private static Failure broken(RuntimeException cause) {
        return Failure.environment("the environment threw " + cause).withoutRetry();
    }
}
