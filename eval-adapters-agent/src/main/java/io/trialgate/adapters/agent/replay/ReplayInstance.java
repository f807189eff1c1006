package io.trialgate.adapters.agent.replay;

import io.trialgate.domain.Change;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.ToolResult;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;

/** One attempt's way through the recorded calls. What the recording cannot answer is the environment's failure. */
final class ReplayInstance implements Environment.Instance {
    private final List<ToolCall> recorded;
    private final Set<String> reading;
    private final Map<Request, Queue<ToolCall>> unused = new HashMap<>();

    /** The reads since the last successful write, whose answers still hold. */
    private final Map<Request, ToolResult> currentReads = new HashMap<>();

    private record Request(String tool, Value arguments) {}

    /** The tools in {@code reading} change nothing. */
    ReplayInstance(List<ToolCall> recorded, Set<String> reading) {
        this.recorded = recorded;
        this.reading = reading;
        recorded.forEach(call -> unused.computeIfAbsent(
                        new Request(call.name(), call.arguments()), request -> new ArrayDeque<>())
                .add(call));
    }

    @Override
    public synchronized ToolResult call(String tool, Value arguments) throws Failure {
        Request request = new Request(tool, arguments);
        Queue<ToolCall> answers = unused.get(request);
        if (answers == null) {
            throw unanswered(request, "was never recorded; " + nearest(request));
        }
        ToolCall next = answers.poll();
        if (next == null) {
            return Optional.ofNullable(currentReads.get(request))
                    .orElseThrow(() -> unanswered(request, "was called more often than it was recorded"));
        } else if (next.result().isMissing()) {
            throw unanswered(request, "was recorded without its result");
        }
        ToolResult result = new ToolResult(next.result(), !next.succeeded());
        if (reading.contains(tool)) {
            currentReads.put(request, result);
        } else if (next.succeeded()) {
            currentReads.clear();
        }
        return result;
    }

    @Override
    public List<Change> changes() {
        return List.of();
    }

    @Override
    public Value state() {
        throw new IllegalStateException("a replayed environment has no state");
    }

    @Override
    public void close() {}

    /** Names the arguments that differ, since a long call is shown cut short. */
    private String nearest(Request request) {
        return recorded.stream()
                .filter(call -> call.name().equals(request.tool()))
                .min(Comparator.comparingInt(call -> Difference.between(call.arguments(), request.arguments())
                        .size()))
                .map(call -> "the nearest is " + call.signature() + ", which differs in "
                        + Words.shorten(
                                Difference.between(call.arguments(), request.arguments()).stream()
                                        .map(Difference::place)
                                        .collect(Collectors.joining(", ")),
                                120))
                .orElse("this case has no recorded call of that tool");
    }

    private static Failure unanswered(Request request, String why) {
        return Failure.environment(
                        new ToolCall(request.tool(), request.arguments(), Value.MISSING, false).signature() + " " + why)
                .withoutRetry();
    }
}
