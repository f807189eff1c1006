package io.trialgate.adapters.file.otlp;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.MessageReader;
import io.trialgate.support.transcript.PartReader;
import io.trialgate.support.transcript.Transcript;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Undoes the ways in which instrumentations fit messages into attributes, and hands them to the transcript reader. Each
 * method throws an {@link IllegalArgumentException} for content that it cannot read.
 */
final class SpanContent {
    private static final Pattern JSON_START = Pattern.compile("\\s*(?:\\[[\\s\\[]*[{\\]]|\\{\\s*\")");
    private static final String SPRING_SEPARATOR = "\", \"";

    /** The keys under which a function's text is usually found. */
    private static final String[] INPUT_KEYS = {"input", "query", "question", "prompt", "message", "inputs", "kwargs"};

    private static final String[] OUTPUT_KEYS = {"output", "answer", "response", "outputs"};

    private SpanContent() {}

    static List<Message> ofText(String text, Role role) {
        return text.isEmpty() ? List.of() : List.of(Message.of(role, text));
    }

    /** An attribute that holds messages, as a structure or as JSON text, or that holds just one text. */
    static List<Message> ofMessages(Value attribute, Role usualRole) {
        String text = attribute.isText() ? attribute.text() : "";
        if (text.startsWith("[\"")
                && text.endsWith("\"]")
                && tryParse(attribute).isMissing()) {
            return ofText(lastUnescapedText(text), usualRole);
        }
        Value whole = text.startsWith("[\"") ? requireJson(attribute) : parsed(attribute);
        if (whole.isObject() && Transcript.isChat(whole)) {
            return Transcript.readMessages(whole);
        } else if (whole.isObject()
                && new Attributes(whole.fields()).get("content", "parts").isMissing()) {
            return ofText(attribute.text(), usualRole);
        }
        List<Value> items =
                whole.oneOrMany().stream().map(SpanContent::parsedIfMessage).toList();
        if (items.stream().allMatch(Value::isText)) {
            // Spring AI lists texts without their roles, the system prompt first, so only the last is surely the
            // user's.
            return Lists.reverse(items).stream()
                    .filter(item -> !item.text().isBlank())
                    .limit(1)
                    .flatMap(item -> ofText(item.text(), usualRole).stream())
                    .toList();
        }
        return MessageReader.read(
                items.stream().map(SpanContent::withParsedContent).toList(), usualRole);
    }

    /** Spring AI quotes and joins texts and escapes nothing, so a separator between a text's own quotes is part of it. */
    private static String lastUnescapedText(String list) {
        List<String> pieces =
                Splitter.on(SPRING_SEPARATOR).splitToList(list.substring(2, Math.max(2, list.length() - 2)));
        int end = pieces.size();
        while (end > 1 && pieces.get(end - 1).isBlank()) {
            end--;
        }
        int quotes = 0;
        for (int start = end - 1; start >= 0; start--) {
            quotes += CharMatcher.is('"').countIn(pieces.get(start));
            if (quotes % 2 == 0) {
                return String.join(SPRING_SEPARATOR, pieces.subList(start, end));
            }
        }
        return pieces.get(end - 1);
    }

    /** Messages that were flattened into attributes such as {@code 0.role} and {@code 0.content}. */
    static List<Message> ofNumbered(List<Attributes> numbered, Role usualRole) {
        return MessageReader.read(
                numbered.stream().map(SpanContent::unflattened).toList(), usualRole);
    }

    private static Value unflattened(Attributes message) {
        List<Value> parts = message.indexed("message.contents.").stream()
                .filter(part -> !part.get("message_content.text").isMissing())
                .map(part -> Value.object()
                        .put("type", part.get("message_content.type"))
                        .put("text", part.text("message_content.text"))
                        .build())
                .toList();
        return plainMessage(
                message.get("role", "message.role"),
                parts.isEmpty() ? message.get("content", "message.content") : Value.list(parts));
    }

    /** The body of an event that holds one message, or a choice around one. */
    static List<Message> ofEvent(Value body, Role role) {
        Value whole = parsed(body);
        Value message = whole.get("message").isAbsent() ? whole : parsed(whole.get("message"));
        Value content = message.isObject() ? new Attributes(message.fields()).get("parts", "content") : message;
        return MessageReader.read(List.of(plainMessage(message.get("role"), content)), role);
    }

    /** What a function was given or returned: text, a conversation, or an object with one of those under a usual key. */
    static List<Message> ofFunction(Value attribute, Role role) {
        Value value = parsed(attribute);
        if (value.isText()) {
            return ofText(value.text(), role);
        } else if (Transcript.isChat(value)) {
            return Transcript.readMessages(value);
        } else if (value.get("messages").isList()) {
            return ofMessages(value.get("messages"), role);
        } else if (value.get("role").isText() && value.get("content").isText()) {
            return ofMessages(value, role);
        }
        Value found = new Attributes(value.fields()).get(role == Role.USER ? INPUT_KEYS : OUTPUT_KEYS);
        if (found.isText()) {
            return ofText(found.text(), role);
        }
        List<Message> named = found.isMissing() ? List.of() : ofFunction(found, role);
        List<Value> positional = value.get("args").items();
        return named.isEmpty() && positional.size() == 1 ? ofFunction(positional.get(0), role) : named;
    }

    private static Value plainMessage(Value role, Value content) {
        return withParsedContent(Value.object()
                .put("role", role.text().isEmpty() ? Value.MISSING : role)
                .put("content", content.isMissing() ? Value.NULL : content)
                .build());
    }

    /** A message's parts may themselves be written as JSON text. */
    private static Value withParsedContent(Value message) {
        Value content = message.get("content");
        Value parts = content.isText() && content.text().startsWith("[{") ? tryParse(content) : Value.MISSING;
        return PartReader.isKnown(parts.get(0))
                ? message.toBuilder().put("content", parts).build()
                : message;
    }

    private static Value parsedIfMessage(Value item) {
        Value parsed = item.isText() && item.text().startsWith("{") ? tryParse(item) : item;
        return Transcript.isChat(parsed) || parsed.get("role").isText() ? parsed : item;
    }

    /** Text that starts like JSON must be JSON, or else it was cut short. */
    private static Value parsed(Value value) {
        return value.isText() && JSON_START.matcher(value.text()).lookingAt() ? requireJson(value) : value;
    }

    private static Value requireJson(Value text) {
        Value parsed = tryParse(text);
        if (parsed.isMissing()) {
            throw new IllegalArgumentException("an attribute is not valid JSON");
        }
        return parsed;
    }

    /** Missing if the text is not JSON. */
    static Value tryParse(Value text) {
        try {
            return Json.parse(text.text());
        } catch (Json.MalformedException notJson) {
            return Value.MISSING;
        }
    }
}
