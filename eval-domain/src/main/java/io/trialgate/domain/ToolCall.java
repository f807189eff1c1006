package io.trialgate.domain;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;

/**
 * One call of a tool.
 *
 * @param arguments an object; or the raw text, if that was not JSON
 * @param result what the target was told; missing if the call was never answered
 * @param succeeded whether it was carried out, even if an injected timeout then hid that from the target
 * @param changes what it changed, where an environment shows that
 */
public record ToolCall(String name, Value arguments, Value result, boolean succeeded, List<Change> changes) {
    public ToolCall {
        changes = List.copyOf(changes);
    }

    /** A call whose changes are not known. */
    public ToolCall(String name, Value arguments, Value result, boolean succeeded) {
        this(name, arguments, result, succeeded, List.of());
    }

    /** Such as {@code refund(order=7)}. */
    public String signature() {
        return Words.shorten(name, 64) + "(" + Words.shorten(listedArguments(), 160) + ")";
    }

    /** Such as {@code order=7, amount=20}, with nothing cut. */
    public String listedArguments() {
        return arguments.isObject()
                ? arguments.fields().entrySet().stream()
                        .map(each -> each.getKey() + "=" + each.getValue())
                        .collect(joining(", "))
                : arguments.text();
    }

    /** The call as it is stored, and as graders see it at {@code /tool_calls}. */
    public Value toValue() {
        return Value.object()
                .put("name", name)
                .put("arguments", arguments)
                .put("result", result)
                .put("succeeded", succeeded)
                .put(
                        "changes",
                        changes.isEmpty()
                                ? Value.MISSING
                                : Value.list(
                                        changes.stream().map(Change::toValue).toList()))
                .build();
    }

    /** Reads what {@link #toValue} wrote. */
    public static ToolCall from(Value call) {
        return new ToolCall(
                call.get("name").text(),
                call.get("arguments"),
                call.get("result"),
                call.get("succeeded").isTrue(),
                call.get("changes").items().stream().map(Change::from).toList());
    }
}
