package io.trialgate.support.transcript;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;

/** Writes messages in OpenAI's chat form. Recorded transcripts are hashed in this form, so it must not change. */
final class ChatForm {
    private ChatForm() {}

    static Value write(List<Message> messages) {
        List<Value> written = new ArrayList<>(messages.size());
        for (Message message : messages) {
            List<Part> content = new ArrayList<>(1);
            List<Value> calls = new ArrayList<>();
            for (Part part : message.parts()) {
                if (part instanceof Part.ToolResult result) {
                    written.add(result(result));
                } else if (part instanceof Part.ToolCall call) {
                    calls.add(call(call));
                } else if (!(part instanceof Part.Reasoning reasoning
                        && reasoning.source().isMissing())) {
                    content.add(part);
                }
            }
            if (message.role() != Role.TOOL) {
                written.add(Value.object()
                        .put("role", Ascii.toLowerCase(message.role().name()))
                        .put("name", message.name())
                        .put("content", content(content))
                        .put("tool_calls", calls.isEmpty() ? Value.MISSING : Value.list(calls))
                        .build());
            }
        }
        return Value.list(written);
    }

    static String asText(Value value) {
        return value.isAbsent() ? "" : value.isText() ? value.text() : Json.write(value);
    }

    /** Content that was no list stays as it was, typed text parts become one text, and other parts stay as they were. */
    private static Value content(List<Part> parts) {
        if (parts.isEmpty()) {
            return Value.NULL;
        } else if (parts.size() == 1 && isScalar(source(parts.get(0)))) {
            return source(parts.get(0));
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
        Value source = source(part);
        return source.isList() || source.isObject()
                ? source.oneOrMany()
                : List.of(Value.object()
                        .put("type", "text")
                        .put("text", text(part))
                        .build());
    }

    private static String text(Part part) {
        return part instanceof Part.Text text ? text.text() : source(part).text();
    }

    private static Value source(Part part) {
        if (part instanceof Part.Text text) {
            return text.source();
        } else if (part instanceof Part.Reasoning reasoning) {
            return reasoning.source();
        }
        return part instanceof Part.Attachment attachment ? attachment.source() : ((Part.Opaque) part).source();
    }

    private static Value call(Part.ToolCall call) {
        Value function = Value.object()
                .put("name", call.name())
                .put("arguments", CallReader.isBlank(call.arguments()) ? "{}" : asText(call.arguments()))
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
                .put("content", asText(result.content()))
                .build();
    }
}
