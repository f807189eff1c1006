package io.trialgate.domain.message;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads and writes OpenAI's chat form. Recorded transcripts are hashed as they are written here, so that must not change. */
final class ChatForm {
    private static final Map<String, Role> ROLES = Maps.uniqueIndex(List.of(Role.values()), Words::of);

    private ChatForm() {}

    static boolean statesRole(Value message) {
        return message.get("role").isText();
    }

    static String roleName(Message message) {
        return statesRole(message.source()) ? message.source().get("role").text() : Words.of(message.role());
    }

    static Message read(Value message) {
        Role role = ROLES.getOrDefault(message.get("role").text(), Role.OTHER);
        String name = message.get("name").isText() ? message.get("name").text() : null;
        List<Part> parts = new ArrayList<>();
        if (role == Role.TOOL) {
            parts.add(new Part.ToolResult(
                    message.get("tool_call_id").text(), Strings.nullToEmpty(name), message.get("content"), false));
        } else {
            message.get("content").oneOrMany().forEach(part -> parts.add(readPart(part)));
            message.get("tool_calls").items().forEach(call -> parts.add(readCall(call)));
            message.get(Message.PROVIDER_ITEMS).items().forEach(item -> parts.add(new Part.Opaque(item)));
        }
        return new Message(role, name, parts, message);
    }

    private static Part readPart(Value part) {
        if (!part.isObject()) {
            return new Part.Text(part.text(), part);
        }
        Value text = part.get("text");
        return switch (part.get("type").text()) {
            case "image_url", "input_audio", "file", Attachment.PART_TYPE -> new Part.Media(part);
            case "thinking" -> new Part.Reasoning(part.get("thinking").text(), part);
            case "reasoning" -> new Part.Reasoning(text.text(), part);
            case "refusal" -> new Part.Text(part.get("refusal").text(), part);
            default -> text.isText() ? new Part.Text(text.text(), part) : new Part.Opaque(part);
        };
    }

    private static Part readCall(Value call) {
        Value function = call.get("function");
        return new Part.ToolCall(call.get("id").text(), function.get("name").text(), function.get("arguments"), false);
    }

    static Value write(Message message) {
        List<Part> content = new ArrayList<>(1);
        List<Value> calls = new ArrayList<>();
        for (Part part : message.parts()) {
            if (part instanceof Part.ToolResult result) {
                return result(result);
            } else if (part instanceof Part.ToolCall call) {
                calls.add(call(call));
            } else if (!(part instanceof Part.Reasoning && part.source().isMissing())) {
                content.add(part);
            }
        }
        return Value.object()
                .put("role", Words.of(message.role()))
                .put("name", message.name())
                .put("content", content(content))
                .put("tool_calls", calls.isEmpty() ? Value.MISSING : Value.list(calls))
                .build();
    }

    /** Content that was no list stays as it was, typed text parts become one text, and other parts stay as they were. */
    private static Value content(List<Part> parts) {
        if (parts.isEmpty()) {
            return Value.NULL;
        } else if (parts.size() == 1 && isScalar(parts.get(0).source())) {
            return parts.get(0).source();
        } else if (parts.stream().allMatch(ChatForm::isPlainText)) {
            return Value.of(parts.stream().map(ChatForm::text).collect(joining("\n")));
        }
        return Value.list(parts.stream().flatMap(part -> listed(part).stream()).toList());
    }

    private static boolean isPlainText(Part part) {
        return part instanceof Part.Text text
                && (text.source().isMissing() || text.source().get("type").isText());
    }

    private static boolean isScalar(Value source) {
        return !source.isMissing() && !source.isList() && !source.isObject();
    }

    private static List<Value> listed(Part part) {
        Value source = part.source();
        return source.isList() || source.isObject()
                ? source.oneOrMany()
                : List.of(Value.object()
                        .put("type", "text")
                        .put("text", text(part))
                        .build());
    }

    private static String text(Part part) {
        return part instanceof Part.Text text ? text.text() : part.source().text();
    }

    private static Value call(Part.ToolCall call) {
        Value function = Value.object()
                .put("name", call.name())
                .put("arguments", call.argumentsText())
                .build();
        return Value.object()
                .put("id", call.id())
                .put("type", "function")
                .put("function", function)
                .build();
    }

    private static Value result(Part.ToolResult result) {
        return Value.object()
                .put("role", "tool")
                .put("tool_call_id", result.callId())
                .put("content", result.text())
                .build();
    }
}
