package io.trialgate.domain;

import io.trialgate.domain.value.Value;

/**
 * One call of a tool.
 *
 * @param arguments an object; or the raw text, if that was not JSON
 * @param result missing if the call was never answered
 * @param succeeded false if the result is marked as an error
 */
public record ToolCall(String name, Value arguments, Value result, boolean succeeded) {
    public Value toValue() {
        return Value.object()
                .put("name", name)
                .put("arguments", arguments)
                .put("result", result)
                .put("succeeded", succeeded)
                .build();
    }

    /** Reads what {@link #toValue} wrote. */
    public static ToolCall from(Value call) {
        return new ToolCall(
                call.get("name").text(),
                call.get("arguments"),
                call.get("result"),
                call.get("succeeded").isTrue());
    }
}
