package io.trialgate.ports.transcript;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.BoundedPattern;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs the tool calls of a transcript with their results. */
final class CallLog {
    /** The place of a call that a simulated user made: it has a result, but is not the target's doing. */
    private static final int NOT_LOGGED = -1;

    /** Each result searches them all. */
    private static final int MOST_WAITING_WITHOUT_ID = 2000;

    private final @Nullable BoundedPattern toolError;
    private final List<ToolCall> calls = new ArrayList<>();
    private final Map<String, Deque<Integer>> unanswered = new HashMap<>();

    CallLog(@Nullable BoundedPattern toolError) {
        this.toolError = toolError;
    }

    List<ToolCall> all() {
        return calls;
    }

    void request(String id, String name, Value arguments, boolean byAssistant) {
        unanswered.computeIfAbsent(id, unused -> new ArrayDeque<>()).add(byAssistant ? calls.size() : NOT_LOGGED);
        if (byAssistant) {
            calls.add(new ToolCall(name, parsed(arguments), Value.MISSING, true));
        }
    }

    void answer(String id, String name, Value result, boolean flagged) {
        Deque<Integer> waiting = unanswered.get(id);
        if (waiting == null || waiting.isEmpty()) {
            throw new IllegalArgumentException(
                    "a tool result answers no call: none is waiting with the id " + Words.quote(id));
        }
        int place = id.isEmpty() ? takeByName(waiting, name) : waiting.removeLast();
        if (place != NOT_LOGGED) {
            ToolCall call = calls.get(place);
            calls.set(place, new ToolCall(call.name(), call.arguments(), result, !flagged && !looksFailed(result)));
        }
    }

    /** Calls with no ids are answered in order, unless the result names its tool. */
    private int takeByName(Deque<Integer> waiting, String name) {
        if (waiting.size() > MOST_WAITING_WITHOUT_ID) {
            throw new IllegalArgumentException(
                    "more than the limit of 2,000 calls with no id wait for a result; give them ids");
        }
        for (Iterator<Integer> places = waiting.iterator(); !name.isEmpty() && places.hasNext(); ) {
            int place = places.next();
            if (place != NOT_LOGGED && calls.get(place).name().equals(name)) {
                places.remove();
                return place;
            }
        }
        return waiting.removeFirst();
    }

    private boolean looksFailed(Value result) {
        try {
            return toolError != null && toolError.isFoundIn(result.text());
        } catch (Failure e) {
            throw new IllegalArgumentException("tool_error: " + e.getMessage(), e);
        }
    }

    private static Value parsed(Value arguments) {
        try {
            return arguments.isText() ? Json.parse(arguments.text()) : arguments;
        } catch (Json.MalformedException e) {
            return arguments;
        }
    }
}
