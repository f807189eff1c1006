package io.trialgate.ports;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a target is told of a tool call.
 *
 * @param failed whether the value is an error message
 */
public record ToolResult(Value value, boolean failed) {
    /** Anything that {@link Value#from} takes. */
    public static ToolResult of(@Nullable Object value) {
        return new ToolResult(Value.from(value), false);
    }

    /** A failed call, with what the target is told of it. */
    public static ToolResult error(String message) {
        return new ToolResult(Value.of("Error: " + message), true);
    }

    /** As a model reads it: text as it is, and anything else as JSON. */
    public String text() {
        return value.isText() ? value.text() : JsonWriter.asGiven().value(value).toString();
    }
}
