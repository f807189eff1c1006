package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.util.Map;
import java.util.Optional;

/** Counts an attempt's tool calls and their size against the limits. */
final class ToolCallLimits {
    static final int MAX_CALLS = 2000;
    private static final int MAX_MEGABYTES = 32;

    private int calls;
    private long characters;

    /** Counts a call, and returns the failure if it is one too many. */
    Optional<Failure> addCall() {
        return ++calls > MAX_CALLS
                ? Optional.of(Failure.target("it made more than the limit of " + Words.count(MAX_CALLS, "tool call")))
                : Optional.empty();
    }

    /** Counts what a call sent and got, and returns the failure if that passed the limit. */
    Optional<Failure> addData(Value arguments, Value result) {
        characters += size(arguments) + size(result);
        return isTooMuchData()
                ? Optional.of(Failure.target(
                        "its tools' arguments and results came to more than the limit of " + MAX_MEGABYTES + " MB"))
                : Optional.empty();
    }

    boolean isTooMuchData() {
        return characters > MAX_MEGABYTES << 20;
    }

    /** About how long it is as JSON. */
    static long size(Value value) {
        long size = value.isText() ? value.text().length() + 3 : 4;
        for (Value item : value.items()) {
            size += size(item);
        }
        for (Map.Entry<String, Value> field : value.fields().entrySet()) {
            size += field.getKey().length() + size(field.getValue());
        }
        return size;
    }
}
