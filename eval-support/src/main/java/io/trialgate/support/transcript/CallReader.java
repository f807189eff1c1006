package io.trialgate.support.transcript;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;
import java.util.List;
import java.util.Set;

/** Reads one tool call, or one tool result, in any provider's spelling. */
public final class CallReader {
    /** The keys that wrap a call's name and arguments. */
    static final KeyAliases WRAPPER = KeyAliases.of(
            "function",
            "custom",
            "tool_call",
            "toolCall",
            "function_call",
            "functionCall",
            "toolUse",
            "toolInvocation");

    static final KeyAliases NAME = KeyAliases.of("name", "toolName", "tool_name", "tool", "function");
    static final KeyAliases ARGUMENTS =
            KeyAliases.of("arguments", "input", "args", "parameters", "tool_input", "toolInput", "rawInput");

    private static final KeyAliases ID =
            KeyAliases.of("tool_call_id", "tool_use_id", "call_id", "callId", "toolCallId", "toolUseId", "id");
    private static final KeyAliases CONTENT = KeyAliases.of(
            "tool_result", "content", "output", "result", "response", "responseData", "contents", "text", "errorText");

    /** What a call may hold without its being taken for arguments. */
    private static final Set<String> NOT_ARGUMENTS = KeyAliases.union(
            List.of(WRAPPER, NAME, ARGUMENTS, ID),
            "type",
            "index",
            "status",
            "state",
            "error",
            "result",
            "succeeded",
            "changes",
            "requestor",
            "caller",
            "cache_control",
            "extra_content",
            "thoughtSignature",
            "thought_signature",
            "providerExecuted",
            "providerOptions",
            "providerMetadata");

    private static final Set<String> FAILED = Set.of(
            "error",
            "failed",
            "invalid_tool_call",
            "tool-error",
            "output-error",
            "output-denied",
            "error-text",
            "error-json",
            "execution-denied");

    /** The types by which Vercel's AI SDK tags a result's value. */
    private static final Set<String> TAGS = Set.of("text", "json", "content", "error-text", "error-json");

    private CallReader() {}

    /**
     * Reads a call.
     *
     * @throws IllegalArgumentException if it has no name, or may have arguments under an unknown key
     */
    public static Part.ToolCall call(Value written) {
        Value name = Value.MISSING;
        Value id = Value.MISSING;
        Value arguments = Value.MISSING;
        boolean failed = false;
        for (Value layer = written; layer.isObject(); layer = WRAPPER.objectIn(layer)) {
            Value named = NAME.in(layer);
            Value identified = ID.in(layer);
            name = named.isText() ? named : name;
            id = identified.isMissing() ? id : identified;
            arguments = fullestArguments(layer, arguments);
            failed |= isFailed(layer);
        }
        checkArgument(!name.text().isBlank(), "a tool call has no name");
        if (arguments.isMissing()) {
            refuseUnknownKeys(written, name.text());
        }
        return new Part.ToolCall(id.text(), name.text(), arguments, failed);
    }

    /** The arguments as JSON, or as the text that they are if that is not JSON. None are an empty object. */
    public static Value parsedArguments(Part.ToolCall call) {
        Value arguments = call.arguments();
        try {
            return isBlank(arguments)
                    ? Value.object().build()
                    : arguments.isText() ? Json.parse(arguments.text()) : arguments;
        } catch (Json.MalformedException e) {
            return arguments;
        }
    }

    static boolean isBlank(Value value) {
        return value.isAbsent() || (value.isText() && value.text().isBlank());
    }

    /** True if the value is blank, or a list or an object with nothing in it. */
    static boolean isEmpty(Value value) {
        return isBlank(value)
                || (value.isList() && value.items().isEmpty())
                || (value.isObject() && value.fields().isEmpty());
    }

    private static Value fullestArguments(Value layer, Value soFar) {
        Value fullest = soFar;
        for (int i = 0; i < ARGUMENTS.keys().size() && isEmpty(fullest); i++) {
            Value found = layer.get(ARGUMENTS.keys().get(i));
            if (!isEmpty(found) || (fullest.isAbsent() && !found.isMissing())) {
                fullest = found;
            }
        }
        return fullest;
    }

    private static void refuseUnknownKeys(Value written, String name) {
        for (Value layer = written; layer.isObject(); layer = WRAPPER.objectIn(layer)) {
            layer.fields().forEach((key, value) -> {
                if (!NOT_ARGUMENTS.contains(key) && !isEmpty(value)) {
                    throw new IllegalArgumentException("the call of " + Words.quote(name)
                            + " has no 'arguments', and its unknown key " + Words.quote(key) + " may hold them");
                }
            });
        }
    }

    /**
     * Reads a result.
     *
     * @param message the tool's message around it, which may state its id and name; or missing
     */
    public static Part.ToolResult result(Value written, Value message) {
        Value id = ID.in(written);
        Value name = NAME.in(written);
        // Gemini reports a failure within the response, and Vercel's AI SDK by the tag of the output.
        boolean failed = isFailed(written)
                || isFailed(message)
                || hasError(written.get("response"))
                || FAILED.contains(written.get("output").get("type").text());
        return new Part.ToolResult(
                (id.text().isEmpty() ? ID.in(message) : id).text(),
                (name.isMissing() ? NAME.in(message) : name).text(),
                content(written),
                failed);
    }

    private static Value content(Value result) {
        Value output = result.get("output");
        Value content =
                TAGS.contains(output.get("type").text()) && !output.get("value").isMissing()
                        ? output.get("value")
                        : CONTENT.in(result);
        List<Value> parts = content.items();
        // Only Bedrock's untyped parts are joined: elsewhere such a list is a tool's own data.
        boolean isBedrock = result.get("toolUseId").isText();
        if (isBedrock && parts.size() == 1 && !parts.get(0).get("json").isMissing()) {
            return parts.get(0).get("json");
        } else if (!parts.isEmpty()
                && parts.stream()
                        .allMatch(part -> part.get("text").isText()
                                && (isBedrock || PartReader.typeOf(part).endsWith("text")))) {
            return Value.of(parts.stream().map(part -> part.get("text").text()).collect(joining("\n")));
        }
        return content.isMissing() ? Value.NULL : content;
    }

    private static boolean isFailed(Value written) {
        return hasError(written)
                || written.get("is_error").isTrue()
                || written.get("isError").isTrue()
                || written.get("succeeded").equals(Value.FALSE)
                || FAILED.contains(written.get("status").text())
                || FAILED.contains(written.get("state").text())
                || FAILED.contains(written.get("type").text());
    }

    private static boolean hasError(Value written) {
        Value error = written.get("error");
        return error.isTrue() || ((error.isText() || error.isObject()) && !isEmpty(error));
    }
}
