package io.trialgate.ports.transcript;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.BoundedPattern;
import io.trialgate.ports.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rewrites messages in OpenAI chat form, one at a time. */
final class TranscriptReader {
    private static final Set<String> ROLES = Set.of("system", "developer", "user", "assistant", "tool", "function");

    private final List<Value> messages = new ArrayList<>();
    private final CallLog calls;
    private String lastAssistantText = "";

    TranscriptReader(@Nullable BoundedPattern toolError) {
        calls = new CallLog(toolError);
    }

    Transcript transcript() {
        return new Transcript(Value.list(messages), calls.all(), lastAssistantText);
    }

    void add(Value message) {
        checkArgument(message.get("role").isText(), "expected an object with a role");
        String role = message.get("role").text().toLowerCase(Locale.ROOT);
        if (!ROLES.contains(role)) {
            throw new IllegalArgumentException(Words.unknown("role", role, ROLES));
        } else if (role.equals("tool") || role.equals("function")) {
            addToolMessage(message);
        } else {
            addTurn(role, message);
        }
    }

    private void addToolMessage(Value message) {
        List<Value> parts = message.get("content").items();
        if (!parts.isEmpty()
                && parts.stream().allMatch(part -> part.get("type").text().equals("tool_result"))) {
            parts.forEach(part -> addResult(part, message));
        } else {
            addResult(message, message);
        }
    }

    private void addResult(Value result, Value message) {
        String id = first(result, "tool_call_id", "tool_use_id", "call_id").text();
        if (id.isEmpty()) {
            id = first(message, "tool_call_id", "id").text();
        }
        Value content = flatten(first(result, "tool_result", "content"));
        calls.answer(id, message.get("name").text(), content, isFlagged(result) || isFlagged(message));
        messages.add(Value.object()
                .put("role", "tool")
                .put("tool_call_id", id)
                .put("content", asText(content))
                .build());
    }

    private void addTurn(String role, Value message) {
        Value content = message.get("content");
        List<Value> requests = new ArrayList<>();
        int before = messages.size();
        if (content.isList() || content.isObject()) {
            List<Value> said = new ArrayList<>();
            for (Value part : content.oneOrMany()) {
                String type = part.get("type").text();
                if (type.endsWith("tool_use") || type.equals("tool_call") || type.equals("function_call")) {
                    requests.add(part);
                } else if (type.equals("tool_result")) {
                    addResult(part, Value.MISSING);
                } else {
                    checkArgument(
                            !type.endsWith("-call")
                                    && !type.endsWith("_call")
                                    && !part.get("toolUse").isObject()
                                    && !part.get("functionCall").isObject(),
                            "a tool call is in a form that cannot be read");
                    said.add(part);
                }
            }
            content = said.isEmpty() ? Value.NULL : flatten(Value.list(said));
        }
        Value listed = message.get("tool_calls");
        checkArgument(listed.isAbsent() || listed.isList(), "tool_calls is not a list");
        requests.addAll(listed.items());
        requests.addAll(message.get("function_call").oneOrMany());
        checkArgument(
                !content.isMissing()
                        || !requests.isEmpty()
                        || message.get("refusal").isText(),
                "it has neither content nor tool_calls");
        if (content.isAbsent() && requests.isEmpty() && messages.size() > before) {
            return;
        }
        boolean assistant = role.equals("assistant");
        Value.Builder turn = Value.object()
                .put("role", role)
                .put("name", message.get("name"))
                .put("content", content.isMissing() ? Value.NULL : content);
        if (!requests.isEmpty()) {
            turn.put(
                    "tool_calls",
                    Value.list(requests.stream()
                            .map(call -> request(call, assistant))
                            .toList()));
        }
        messages.add(turn.build());
        String text = textOf(content.isAbsent() ? message.get("refusal") : content);
        if (assistant && !text.isBlank()) {
            lastAssistantText = text;
        }
    }

    private Value request(Value written, boolean byAssistant) {
        Value call = written.get("tool_call").isObject() ? written.get("tool_call") : written;
        Value function = first(call, "function", "custom").isObject() ? first(call, "function", "custom") : call;
        Value name = function.get("name");
        checkArgument(name.isText() && !name.text().isBlank(), "a tool call has no name");
        String id = first(call, "tool_call_id", "call_id", "id").text();
        Value arguments = first(function, "arguments", "input", "args", "parameters");
        if (arguments.isAbsent() || arguments.text().isBlank()) {
            arguments = Value.object().build();
        }
        calls.request(id, name.text(), arguments, byAssistant);
        return Value.object()
                .put("id", id)
                .put("type", "function")
                .put(
                        "function",
                        Value.object()
                                .put("name", name)
                                .put("arguments", asText(arguments))
                                .build())
                .build();
    }

    private static boolean isFlagged(Value result) {
        Value error = result.get("error");
        return error.isTrue()
                || (error.isText() && !error.text().isBlank())
                || !error.fields().isEmpty()
                || result.get("is_error").isTrue()
                || result.get("isError").isTrue()
                || result.get("status").text().equals("error");
    }

    /** Parts that are all text become one text. */
    private static Value flatten(Value content) {
        boolean allText = !content.items().isEmpty() && content.items().stream().allMatch(TranscriptReader::isTextPart);
        return allText ? Value.of(textOf(content)) : content.isMissing() ? Value.NULL : content;
    }

    private static String textOf(Value content) {
        if (!content.isList()) {
            return content.isAbsent() ? "" : content.text();
        }
        return content.items().stream()
                .filter(part -> part.isText() || part.get("type").isMissing() || isTextPart(part))
                .map(part -> asText(part.get("text").isText() ? part.get("text") : part))
                .collect(joining("\n"));
    }

    private static boolean isTextPart(Value part) {
        return part.get("type").text().endsWith("text") && part.get("text").isText();
    }

    private static String asText(Value value) {
        return value.isAbsent() ? "" : value.isText() ? value.text() : Json.write(value);
    }

    private static Value first(Value object, String... keys) {
        for (String key : keys) {
            if (!object.get(key).isAbsent()) {
                return object.get(key);
            }
        }
        return Value.MISSING;
    }
}
