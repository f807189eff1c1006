package io.trialgate.support.transcript;

import io.trialgate.domain.message.Part;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.OptionalInt;

/** The calls of a transcript that have no result yet. It says which of them a result answers, since ids may repeat. */
public final class WaitingCalls {
    /** A limit, since each result without an id searches the waiting calls. */
    static final int MAX_WITHOUT_ID = 2000;

    private record Waiting(String name, int place) {}

    private final Map<String, Deque<Waiting>> byId = new HashMap<>();

    /** Adds a call, with the place by which the caller knows it. */
    public void add(String id, String name, int place) {
        withId(id).add(new Waiting(name, place));
    }

    /** Removes the latest call with the result's id. Calls with no ids are answered in order, unless the result names its tool. */
    public OptionalInt answer(Part.ToolResult result) {
        Deque<Waiting> waiting = withId(result.callId());
        if (waiting.isEmpty()) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(
                (result.callId().isEmpty() ? takeByName(waiting, result.name()) : waiting.removeLast()).place);
    }

    boolean hasTooManyWithoutId() {
        return withId("").size() > MAX_WITHOUT_ID;
    }

    private Deque<Waiting> withId(String id) {
        return byId.computeIfAbsent(id, unused -> new ArrayDeque<>());
    }

    private static Waiting takeByName(Deque<Waiting> waiting, String name) {
        Iterator<Waiting> calls = waiting.iterator();
        for (int i = 0; i < MAX_WITHOUT_ID && !name.isEmpty() && calls.hasNext(); i++) {
            Waiting call = calls.next();
            if (call.name.equals(name)) {
                calls.remove();
                return call;
            }
        }
        return waiting.removeFirst();
    }
}
