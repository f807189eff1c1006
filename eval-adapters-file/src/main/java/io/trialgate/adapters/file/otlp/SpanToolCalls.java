package io.trialgate.adapters.file.otlp;

import com.google.common.collect.Lists;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.support.transcript.CallReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the tool calls in a span, with their results. What is hidden or cut short is missing, and never guessed. */
final class SpanToolCalls {
    private static final String ADK_RESULT = "gcp.vertex.agent.tool_response";
    private static final String[] ARGUMENTS = {
        "gen_ai.tool.call.arguments",
        "spring.ai.tool.call.arguments",
        "gcp.vertex.agent.tool_call_args",
        "ai.toolCall.args",
        "ai.toolCall.input",
        "input.value",
        "traceloop.entity.input",
        "langfuse.observation.input",
        "mlflow.spanInputs"
    };
    private static final String[] RESULT = {
        "gen_ai.tool.call.result",
        "spring.ai.tool.call.result",
        ADK_RESULT,
        "ai.toolCall.result",
        "ai.toolCall.output",
        "output.value",
        "traceloop.entity.output",
        "langfuse.observation.output",
        "mlflow.spanOutputs"
    };
    private static final Pattern JSON_START = Pattern.compile("\\s*+(?:[\\[{]\\s*+)++\"");

    private SpanToolCalls() {}

    /** The call that a tool's span stands for. */
    static ToolCall ofTool(String name, Value span, Attributes attributes) {
        // Google's ADK writes {} for both the arguments and the result when it is told not to capture content.
        if (attributes.text(ADK_RESULT).equals("{}")) {
            return new ToolCall(name, Value.MISSING, Value.MISSING, true);
        }
        Value arguments = arguments(attributes.get(ARGUMENTS));
        Value result = content(attributes.get(RESULT));
        if (OtlpRecord.hasFailed(span, attributes) && result.isMissing()) {
            String message = span.get("status").get("message").text();
            return new ToolCall(name, arguments, message.isEmpty() ? Value.MISSING : Value.of(message), false);
        }
        Value message =
                result.get("type").text().equals("tool") && result.get("data").isObject() ? result.get("data") : result;
        // LangChain's tool message and MCP's result are wrappers around what the tool returned.
        boolean wrapped = !message.get("content").isMissing()
                && (message.get("tool_call_id").isText()
                        || !message.get("isError").isMissing());
        Part.ToolResult unwrapped =
                wrapped ? CallReader.result(message, Value.MISSING) : new Part.ToolResult("", name, result, false);
        return new ToolCall(
                name, arguments, unwrapped.content(), !unwrapped.failed() && !OtlpRecord.hasFailed(span, attributes));
    }

    /** The calls since the user last spoke, in the messages that a model was sent. */
    static List<ToolCall> ofModel(Attributes attributes) {
        for (String key : SpanMessages.INPUT) {
            Value whole = attributes.get(key);
            try {
                List<Message> messages = whole.isMissing()
                        ? attributes.indexed(key + ".").stream()
                                .map(SpanToolCalls::unflattened)
                                .toList()
                        : SpanContent.ofMessages(whole, Role.USER);
                if (!messages.isEmpty()) {
                    return paired(messages);
                }
            } catch (IllegalArgumentException garbled) {
                return List.of();
            }
        }
        return List.of();
    }

    private static Message unflattened(Attributes message) {
        String role = message.text("role", "message.role");
        if (role.equals("tool")) {
            return Message.of(
                    Role.TOOL,
                    new Part.ToolResult(
                            message.text("tool_call_id", "message.tool_call_id"),
                            "",
                            message.get("content", "message.content"),
                            false));
        }
        List<Part> calls = Stream.of("tool_calls.", "message.tool_calls.")
                .flatMap(prefix -> message.indexed(prefix).stream())
                .<Part>map(call -> new Part.ToolCall(
                        call.text("id", "tool_call.id"),
                        call.text("name", "tool_call.function.name"),
                        call.get("arguments", "tool_call.function.arguments"),
                        false))
                .toList();
        return new Message(role.equals("user") ? Role.USER : Role.ASSISTANT, null, calls);
    }

    /** A result answers the earliest open call with its id; where neither has one, they pair in order. */
    private static List<ToolCall> paired(List<Message> messages) {
        List<Message> turn = messages.subList(
                Math.max(0, Lists.transform(messages, Message::role).lastIndexOf(Role.USER)), messages.size());
        Map<String, Queue<Part.ToolResult>> results = new HashMap<>();
        turn.stream()
                .flatMap(message -> message.parts(Part.ToolResult.class).stream())
                .forEach(result -> results.computeIfAbsent(result.callId(), id -> new ArrayDeque<>())
                        .add(result));
        List<ToolCall> calls = new ArrayList<>();
        for (Message message : turn) {
            for (Part.ToolCall call : message.parts(Part.ToolCall.class)) {
                Part.ToolResult result =
                        results.getOrDefault(call.id(), new ArrayDeque<>()).poll();
                calls.add(new ToolCall(
                        call.name(),
                        arguments(call.arguments()),
                        result == null || result.content().isAbsent() ? Value.MISSING : content(result.content()),
                        result == null || !result.failed()));
            }
        }
        return calls;
    }

    /** OpenLLMetry wraps arguments as a Python call, in which a positional one has lost its name. */
    private static Value arguments(Value attribute) {
        Value given = content(attribute);
        if (given.get("args").isList() && given.get("kwargs").isObject()) {
            return given.get("args").items().isEmpty() ? given.get("kwargs") : Value.MISSING;
        }
        Value named = given.get("input_str").isText() ? given.get("inputs") : given;
        return named.isObject() ? named : Value.MISSING;
    }

    /** Text that starts like JSON and is none was cut short. A number stays the text that it was. */
    private static Value content(Value attribute) {
        if (!attribute.isText()) {
            return attribute;
        }
        Value parsed = SpanContent.tryParse(attribute);
        if (attribute.text().equals(SpanMessages.HIDDEN)) {
            return Value.MISSING;
        }
        if (parsed.isMissing()) {
            return JSON_START.matcher(attribute.text()).lookingAt() ? Value.MISSING : attribute;
        }
        return parsed.isObject() || parsed.isList() || parsed.isText() ? parsed : attribute;
    }
}
