package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Json;
import io.trialgate.ports.Model;
import io.trialgate.ports.Model.Finish;
import io.trialgate.ports.transcript.Usages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the pieces of one reply, whichever protocol they came by. */
final class Answer {
    private final int turn;
    private final StringBuilder content = new StringBuilder();
    private final StringJoiner reasoning = new StringJoiner("\n\n");
    private final Map<String, Value> calls = new LinkedHashMap<>();
    private String refusal = "";

    /** The turn makes the ids that are given to calls differ within a conversation. */
    Answer(int turn) {
        this.turn = turn;
    }

    static Value.Builder without(Value object, Set<String> keys) {
        Value.Builder rest = Value.object();
        object.fields().forEach((key, value) -> rest.put(key, keys.contains(key) ? Value.MISSING : value));
        return rest;
    }

    void startMessage() {
        if (!content.isEmpty()) {
            content.append("\n\n");
        }
    }

    /** Takes text, or parts of text, thinking and refusal. */
    void addContent(Value parts) {
        for (Value part : parts.oneOrMany()) {
            checkArgument(
                    part.isText()
                            || part.get("type").isText()
                            || part.get("text").isText(),
                    "its content is not text");
            switch (part.get("type").text()) {
                case "thinking", "reasoning", "reasoning_text" -> think(part);
                case "refusal" -> refuse(part.get("refusal"));
                default ->
                    content.append(
                            part.isText() ? part.text() : part.get("text").text());
            }
        }
    }

    /** Takes text, or parts that hold it. */
    void think(Value parts) {
        for (Value part : parts.oneOrMany()) {
            if (part.isObject()) {
                Stream.of("text", "thinking", "summary").map(part::get).forEach(this::think);
            } else if (part.isText() && !part.text().isBlank()) {
                reasoning.add(part.text().strip());
            }
        }
    }

    void refuse(Value text) {
        if (text.isText()) {
            refusal += text.text();
        }
    }

    /** Takes a call in chat form, and returns it with an id of its own and its arguments as text. */
    @CanIgnoreReturnValue
    Value call(Value call) {
        String type = call.get("custom").isObject() ? "custom" : "function";
        Value function = call.get(type);
        checkArgument(
                function.get("name").isText() && !function.get("name").text().isBlank(), "a tool call has no name");
        String id = call.get("id").isAbsent() ? "" : call.get("id").text();
        while (id.isBlank() || calls.containsKey(id)) {
            id += "call_" + turn + "_" + calls.size();
        }
        Value.Builder mended = call.toBuilder().put("id", id).put("type", type);
        if (type.equals("function")) {
            Value given = function.get("arguments");
            String arguments = given.isAbsent() ? "" : given.isText() ? given.text() : Json.write(given);
            mended.put(
                    type,
                    function.toBuilder()
                            .put("arguments", arguments.isBlank() ? "{}" : arguments)
                            .build());
        }
        Value built = mended.build();
        calls.put(id, built);
        return built;
    }

    /** Whether the content as it came is more than the answer's text. */
    boolean differsFrom(Value received) {
        return !received.isAbsent() && !received.equals(Value.of(thought().answer()));
    }

    /** Completes the message, which holds what the provider needs back. */
    Model.Reply reply(Value.Builder message, Finish stated, Value body) {
        Thought thought = thought();
        think(Value.of(thought.reasoning()));
        boolean refused = !refusal.isBlank();
        String text = refused ? refusal : thought.answer();
        message.put("role", "assistant")
                .put("content", text.isEmpty() && !calls.isEmpty() ? Value.NULL : Value.of(text));
        if (!calls.isEmpty()) {
            message.put("tool_calls", Value.list(List.copyOf(calls.values())));
        }
        Finish finish = thought.isUnfinished() && calls.isEmpty() ? Finish.CUT_OFF : stated;
        Value model = body.get("model");
        return new Model.Reply(
                message.build(),
                text,
                reasoning.toString(),
                refused ? Finish.REFUSED : finish,
                usage(body.get("usage")),
                model.isText() && !model.text().isBlank() ? model.text() : null);
    }

    private Thought thought() {
        return Thought.split(content.toString(), reasoning.length() > 0);
    }

    /** Unknown if it is garbled, or all zeros, as from a server that does not count. */
    private static @Nullable Usage usage(Value reported) {
        try {
            return Usages.read(reported).filter(usage -> usage.tokens() > 0).orElse(null);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
