package io.trialgate.adapters.file.otlp;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Json;
import io.trialgate.ports.TraceSpan.Activity;
import io.trialgate.ports.TraceSpan.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Collects the text of a span's messages, from any of the forms that instrumentations write. */
final class Messages {
    private static final Pattern JSON_START = Pattern.compile("\\s*(?:\\[\\s*[{\\]]|\\{\\s*\")");
    private static final Set<String> TEXT_PARTS = Set.of("", "text", "input_text", "output_text");

    private final List<Value> input = new ArrayList<>();
    private final List<Value> output = new ArrayList<>();
    private boolean garbled;

    /** OpenInference's {@code input.value} and {@code output.value}: text, or an object with a telling key. */
    static Messages plain(Value input, Value output) {
        Messages plain = new Messages();
        add(plain.input, "user", plain.field(input, "input", "query", "question", "prompt"));
        add(plain.output, "assistant", plain.field(output, "output", "answer", "response"));
        return plain;
    }

    private String field(Value given, String... keys) {
        Value value = parsed(given);
        Value found = value.isObject() ? new Attributes(value.fields()).get(keys) : value;
        return found.isText() ? found.text() : "";
    }

    void readAttributes(Attributes attributes) {
        read(input, "user", attributes, "gen_ai.input.messages", "gen_ai.prompt", "llm.input_messages");
        read(output, "assistant", attributes, "gen_ai.output.messages", "gen_ai.completion", "llm.output_messages");
    }

    /** Reads the first of the keys that gives a message, whether it is one attribute or many numbered ones. */
    private void read(List<Value> into, String usualRole, Attributes attributes, String... keys) {
        int before = into.size();
        for (int i = 0; i < keys.length && into.size() == before; i++) {
            Value whole = parsed(attributes.get(keys[i]));
            (whole.get("messages").isList() ? whole.get("messages") : whole)
                    .oneOrMany()
                    .forEach(each -> addMessage(into, usualRole, parsed(each)));
            for (Attributes each : whole.isAbsent() ? attributes.indexed(keys[i] + ".") : List.<Attributes>of()) {
                String role = each.text("role", "message.role");
                String parts = each.indexed("message.contents.").stream()
                        .map(part -> part.text("message_content.text"))
                        .collect(joining("\n"));
                add(
                        into,
                        role.isEmpty() ? usualRole : role,
                        parts.isEmpty() ? text(each.get("content", "message.content")) : parts.strip());
            }
        }
    }

    void readEvent(String name, Attributes attributes, Value body) {
        Value stated = body.isAbsent() ? attributes.get("gen_ai.event.content") : body;
        Supplier<Value> message = () -> stated.isAbsent() ? Value.from(attributes.byKey()) : parsed(stated);
        switch (name) {
            case "gen_ai.user.message" -> addMessage(input, "user", message.get());
            case "gen_ai.assistant.message" -> addMessage(input, "assistant", message.get());
            case "gen_ai.choice" -> {
                Value choice = message.get();
                addMessage(
                        output, "assistant", choice.get("message").isAbsent() ? choice : parsed(choice.get("message")));
            }
            default -> readAttributes(attributes);
        }
    }

    /** Takes the other's input or output where this has none, since a span may state its messages twice. */
    void fallBackOn(Messages other) {
        if (input.isEmpty()) {
            input.addAll(other.input);
        }
        if (output.isEmpty()) {
            output.addAll(other.output);
        }
        garbled |= other.garbled;
    }

    boolean isEmpty() {
        return input.isEmpty() && output.isEmpty() && !garbled;
    }

    Activity activity(Kind kind, List<String> names, Value usage) {
        String reply = output.stream()
                .filter(message -> message.get("role").text().equals("assistant"))
                .reduce((earlier, later) -> kind == Kind.AGENT ? later : earlier) // A model's are choices.
                .map(message -> message.get("content").text())
                .orElse("");
        return new Activity(kind, names, List.copyOf(input), reply, usage, garbled);
    }

    private static void addMessage(List<Value> into, String usualRole, Value message) {
        Value role = message.get("role");
        add(
                into,
                role.isText() ? role.text() : usualRole,
                text(message.isObject() ? new Attributes(message.fields()).get("parts", "content") : message));
    }

    private static void add(List<Value> into, String role, String content) {
        String usual = switch (Ascii.toLowerCase(role)) {
            case "human" -> "user";
            case "ai", "model" -> "assistant";
            default -> Ascii.toLowerCase(role);
        };
        if (!content.isBlank()) {
            into.add(Value.object().put("role", usual).put("content", content).build());
        }
    }

    /** Text as it is; of a list of parts, which may itself be written as JSON text, those that are text. */
    private static String text(Value content) {
        Value parts = content.isText() && content.text().startsWith("[{") ? tryParse(content) : content;
        if (content.isText() && !isPart(parts.get(0))) {
            return content.text();
        }
        return parts.oneOrMany().stream()
                .filter(part -> TEXT_PARTS.contains(part.get("type").text()))
                .map(part -> part.isObject() ? new Attributes(part.fields()).text("content", "text") : part.text())
                .filter(text -> !text.isEmpty())
                .collect(joining("\n"));
    }

    private static boolean isPart(Value value) {
        return value.get("text").isText()
                || value.get("type").text().matches("text|tool_.*|(input_)?(image|audio|file).*");
    }

    private Value parsed(Value value) {
        if (!value.isText() || !JSON_START.matcher(value.text()).lookingAt()) {
            return value;
        }
        Value parsed = tryParse(value);
        garbled |= parsed.isMissing();
        return parsed;
    }

    private static Value tryParse(Value text) {
        try {
            return Json.parse(text.text());
        } catch (Json.MalformedException notJson) {
            return Value.MISSING;
        }
    }
}
