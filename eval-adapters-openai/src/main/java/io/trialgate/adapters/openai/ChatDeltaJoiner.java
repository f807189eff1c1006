package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.support.http.PartialJson;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.PartReader;
import io.trialgate.support.transcript.Transcript;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Joins the deltas of Chat Completions into one message. Fields that it does not know are joined as the known ones are,
 * since a provider may need them back.
 */
final class ChatDeltaJoiner {
    /** Fields that come whole, and that some servers repeat in every delta. Any other text comes in pieces. */
    private static final Set<String> WHOLE =
            Set.of("role", "id", "type", "format", "channel", "signature", "thought_signature");
    /** The fields in which an item of a list, such as a block of reasoning, goes on in the next delta. */
    private static final List<String> TEXTS = List.of("text", "summary", "thinking", "signature");

    private static final String CONTENT = "content";
    private static final String NAME = "name";

    private final PartialJson message;
    private final Map<String, PartialJson> callsByIndex = new HashMap<>();
    /** For each list, its last item if a later piece may continue that. */
    private final Map<PartialJson, PartialJson> openItems = new HashMap<>();

    private boolean hasParts;

    ChatDeltaJoiner(PartialJson message) {
        this.message = message;
    }

    /** Returns the text in the delta that a user would be shown. */
    String add(Value delta) {
        checkArgument(delta.isAbsent() || delta.isObject(), "a delta is not an object");
        delta.fields().forEach((key, piece) -> {
            switch (key) {
                case CONTENT -> addContent(piece);
                case "tool_calls" -> piece.oneOrMany().forEach(this::addCall);
                default -> addField(message, key, piece);
            }
        });
        StringBuilder shown = new StringBuilder();
        for (Value part : delta.get(CONTENT).oneOrMany()) {
            if (part.isText()) {
                shown.append(part.text());
            } else if (PartReader.isText(part) && !part.get("thought").isTrue()) {
                shown.append(PartReader.text(part));
            }
        }
        Value refusal = delta.get("refusal");
        return shown.append(refusal.isText() ? refusal.text() : "").toString();
    }

    /** Mistral sends parts while it reasons, and plain text after them. */
    private void addContent(Value piece) {
        PartialJson content = message.field(CONTENT);
        if (!hasParts && !piece.items().isEmpty()) {
            Value before = content.toValue();
            content.set(Value.MISSING);
            hasParts = true;
            addContent(before);
        }
        if (hasParts && piece.isText()) {
            if (!piece.text().isEmpty()) {
                addItem(
                        content,
                        Value.object().put("type", "text").put("text", piece).build());
            }
        } else {
            addField(message, CONTENT, piece);
        }
    }

    private void addCall(Value piece) {
        checkArgument(piece.isObject(), "a tool call is not an object");
        String index = piece.get("index").text();
        PartialJson call = callsByIndex.get(index);
        if (call == null || startsAnother(call, piece)) {
            call = message.field("tool_calls").nextItem();
            callsByIndex.put(index, call);
        }
        for (Map.Entry<String, Value> field : piece.fields().entrySet()) {
            // The id is the first one, as some servers make up another for each piece.
            boolean hasId = field.getKey().equals("id") && call.field("id").isSet();
            if (!hasId && !field.getKey().equals("index")) {
                addField(call, field.getKey(), field.getValue());
            }
        }
    }

    /** Gemini gives parallel calls one index, or none, and at times no id. */
    private static boolean startsAnother(PartialJson call, Value piece) {
        Value function = piece.get("function");
        if (!ChatEvents.isGiven(function.get(NAME))) {
            return false;
        }
        Value id = call.field("id").toValue();
        if (ChatEvents.isGiven(piece.get("id")) && !id.isMissing() && !id.equals(piece.get("id"))) {
            return true;
        }
        PartialJson soFar = call.field("function");
        boolean mayBeNew = function.get("arguments").text().startsWith("{")
                || !function.get(NAME).equals(soFar.field(NAME).toValue());
        return mayBeNew && isWholeObject(soFar.field("arguments").toValue().text());
    }

    private static boolean isWholeObject(String arguments) {
        try {
            return arguments.strip().endsWith("}") && Json.parse(arguments).isObject();
        } catch (Json.MalformedException e) {
            return false;
        }
    }

    private void addField(PartialJson object, String key, Value piece) {
        if (!ChatEvents.isGiven(piece)) {
            return;
        }
        PartialJson field = object.field(key);
        if (piece.isList()) {
            piece.items().forEach(item -> addItem(field, item));
        } else if (!piece.fields().isEmpty()) {
            piece.fields().forEach((name, value) -> addField(field, name, value));
        } else if (piece.isObject()) {
            if (!field.isSet()) {
                field.set(piece);
            }
        } else if (!piece.isText()) {
            checkArgument(!key.equals(CONTENT), "its content is not text");
            field.set(piece);
        } else if (WHOLE.contains(key)) {
            field.set(piece);
        } else if (!key.equals(NAME) || !piece.equals(field.toValue())) {
            field.append(piece.text());
        }
    }

    /** Neighbouring pieces of one kind are one block, until its signature closes it. */
    private void addItem(PartialJson list, Value piece) {
        PartialJson open = openItems.remove(list);
        if (TEXTS.stream().allMatch(key -> piece.get(key).isAbsent())) {
            list.nextItem().set(piece);
            return;
        }
        PartialJson item = open != null && isOfOneKind(open, piece) ? open : list.nextItem();
        piece.fields().forEach((key, value) -> {
            addField(item, key, value);
            // A block is sent back as it came, with its empty fields.
            if (!ChatEvents.isGiven(value) && !item.field(key).isSet()) {
                item.field(key).set(value);
            }
        });
        if (!ChatEvents.isGiven(piece.get("signature"))) {
            openItems.put(list, item);
        }
    }

    private static boolean isOfOneKind(PartialJson item, Value piece) {
        return Stream.of("type", "index", "thought")
                .allMatch(key -> item.field(key).toValue().equals(piece.get(key)));
    }

    /** Gives the message the fields that one which came whole always has. */
    void finish() {
        if (!message.field(CONTENT).isSet()) {
            message.field(CONTENT).set(Value.NULL);
        }
    }

    List<ToolCall> toolCalls() {
        // Each call gets a message of its own, so that one which is only begun cannot hide the others.
        Value soFar = message.toValue();
        return Transcript.readableCalls(Value.list(Stream.of("tool_calls", "function_call")
                .flatMap(key -> soFar.get(key).oneOrMany().stream()
                        .map(call -> Value.object()
                                .put("role", "assistant")
                                .put(key, key.equals("tool_calls") ? Value.list(List.of(call)) : call)
                                .build()))
                .toList()));
    }
}
