package io.trialgate.adapters.file.otlp;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TraceSpan.Activity;
import io.trialgate.ports.TraceSpan.Kind;
import io.trialgate.support.transcript.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Collects a span's input and output from the attributes and events that may hold them. */
final class SpanMessages {
    static final List<String> INPUT =
            List.of("gen_ai.input.messages", "gen_ai.prompt", "llm.input_messages", "ai.prompt.messages");
    private static final List<String> OUTPUT =
            List.of("gen_ai.output.messages", "gen_ai.completion", "llm.output_messages");

    /** What OpenInference writes in place of content that it was told to hide. */
    static final String HIDDEN = "__REDACTED__";

    private final List<Message> input = new ArrayList<>();
    private final List<Message> output = new ArrayList<>();
    private boolean garbled;

    /** The messages in whatever a function was given and returned. */
    static SpanMessages ofFunction(Value given, Value returned) {
        SpanMessages messages = new SpanMessages();
        messages.add(messages.input, () -> SpanContent.ofFunction(given, Role.USER));
        messages.add(messages.output, () -> SpanContent.ofFunction(returned, Role.ASSISTANT));
        return messages;
    }

    void readAttributes(Attributes attributes) {
        readFirst(input, Role.USER, attributes, INPUT);
        readFirst(output, Role.ASSISTANT, attributes, OUTPUT);
        add(
                output,
                () -> SpanContent.ofText(attributes.text("ai.response.text", "ai.response.object"), Role.ASSISTANT));
    }

    /** Reads the first of the keys that gives a message, whether it is one attribute or many numbered ones. */
    private void readFirst(List<Message> into, Role usualRole, Attributes attributes, List<String> keys) {
        int before = into.size();
        for (int i = 0; i < keys.size() && into.size() == before; i++) {
            String key = keys.get(i);
            Value whole = attributes.get(key);
            add(
                    into,
                    () -> whole.isMissing()
                            ? SpanContent.ofNumbered(attributes.indexed(key + "."), usualRole)
                            : SpanContent.ofMessages(whole, usualRole));
        }
    }

    void readEvent(String name, Attributes attributes, Value body) {
        Value stated = body.isAbsent() ? attributes.get("gen_ai.event.content") : body;
        Supplier<Value> message = () -> stated.isAbsent() ? Value.from(attributes.byKey()) : stated;
        switch (name) {
            case "gen_ai.user.message" -> add(input, () -> SpanContent.ofEvent(message.get(), Role.USER));
            case "gen_ai.assistant.message" -> add(input, () -> SpanContent.ofEvent(message.get(), Role.ASSISTANT));
            case "gen_ai.choice" -> add(output, () -> SpanContent.ofEvent(message.get(), Role.ASSISTANT));
            default -> readAttributes(attributes);
        }
    }

    /** Adds the messages that have text, or none of them if any is hidden or unreadable. */
    private void add(List<Message> into, Supplier<List<Message>> reader) {
        try {
            List<Message> read = reader.get();
            if (read.stream()
                    .filter(message -> message.role() == Role.USER)
                    .flatMap(message -> message.parts().stream())
                    .anyMatch(Part.Media.class::isInstance)) {
                // Its text alone would be another question.
                garbled = true;
            } else if (read.stream().noneMatch(message -> message.text().lines().anyMatch(HIDDEN::equals))) {
                read.stream().filter(message -> !message.text().isBlank()).forEach(into::add);
            }
        } catch (IllegalArgumentException e) {
            garbled = true;
        }
    }

    /** Takes the other's input or output where this has none, since a span may state its messages twice. */
    void fallBackOn(SpanMessages other) {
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

    Activity activity(Kind kind, List<String> names, Value usage, Supplier<List<ToolCall>> toolCalls) {
        // An agent's messages follow one another, while a model's are choices, of which the first is the reply.
        List<Message> replies = kind == Kind.AGENT
                ? output
                : output.stream()
                        .filter(message -> message.role() == Role.ASSISTANT)
                        .limit(1)
                        .toList();
        List<Message> sent = input.stream()
                .map(message -> Message.of(message.role(), message.text()))
                .toList();
        return new Activity(kind, names, sent, Transcript.lastAssistantText(replies), usage, garbled, toolCalls);
    }
}
