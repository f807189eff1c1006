package io.trialgate.support.provider;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.transcript.PartReader;
import io.trialgate.support.transcript.StopReason;
import io.trialgate.support.transcript.ThinkTags;
import io.trialgate.support.transcript.Usages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Builds one reply from the pieces that a protocol gives. Its methods throw an {@link IllegalArgumentException} for
 * a garbled piece, as a {@link ModelEndpoint.BodyReader} may.
 */
public final class ReplyBuilder {
    private final int turn;
    private final StringBuilder content = new StringBuilder();
    private final StringJoiner reasoning = new StringJoiner("\n\n");
    private final Map<String, Value> calls = new LinkedHashMap<>();
    private String refusal = "";

    /** The turn makes the ids that are given to calls differ within a conversation. */
    public ReplyBuilder(int turn) {
        this.turn = turn;
    }

    public static Value.Builder without(Value object, Set<String> keys) {
        Value.Builder rest = Value.object();
        object.fields().forEach((key, value) -> rest.put(key, keys.contains(key) ? Value.MISSING : value));
        return rest;
    }

    /** Parts the text that follows from the text so far by a blank line. */
    public void startMessage() {
        if (!content.isEmpty()) {
            content.append("\n\n");
        }
    }

    /** The failure for an unknown word of the protocol. It may mean filtered content, so the request is not retried. */
    public static Failure unknown(String what, String name) {
        return Failure.environment("the model's reply is no answer, as its " + what + " " + Words.quote(name)
                        + " is not known to Trialgate")
                .withoutRetry();
    }

    /** Takes text, or parts of text, thinking and refusal. */
    public void addContent(Value parts) throws Failure {
        for (Value part : parts.oneOrMany()) {
            String type = part.get("type").text();
            if (PartReader.isReasoning(part) || part.get("thought").isTrue()) {
                addReasoning(PartReader.reasoning(part));
            } else if (type.equals("refusal")) {
                refuse(part.get("refusal"));
            } else if (part.isText() || PartReader.isText(part)) {
                content.append(part.isText() ? part.text() : PartReader.text(part));
            } else {
                checkArgument(!part.get("type").isAbsent(), "its content is not text");
                throw unknown("part", type);
            }
        }
    }

    public void addReasoning(String text) {
        if (!text.isBlank()) {
            reasoning.add(text.strip());
        }
    }

    public void refuse(Value text) {
        checkArgument(text.isAbsent() || text.isText(), "its refusal is not text");
        if (text.isText()) {
            refusal += text.text();
        }
    }

    public void call(@Nullable String id, @Nullable String name, @Nullable String arguments) {
        Value function =
                Value.object().put("name", name).put("arguments", arguments).build();
        call(Value.object().put("id", id).put("function", function).build());
    }

    /** Takes a call in chat form, and returns it with an id of its own and its arguments as text. */
    @CanIgnoreReturnValue
    public Value call(Value call) {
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
            String arguments = new Part.ToolCall(id, function.get("name").text(), function.get("arguments"), false)
                    .argumentsText();
            mended.put(type, function.toBuilder().put("arguments", arguments).build());
        }
        Value built = mended.build();
        calls.put(id, built);
        return built;
    }

    /** True if the received content is more than the answer's text. */
    public boolean differsFrom(Value received) {
        return !received.isAbsent() && !received.equals(Value.of(split().answer()));
    }

    /**
     * Completes the reply.
     *
     * @param message whatever the provider needs back in later turns, such as {@link Message#PROVIDER_ITEMS}
     * @param usage the provider's usage object, in any usual dialect
     * @param model the model's name as the provider reported it
     */
    public Model.Reply reply(Value.Builder message, StopReason reason, Value usage, Value model) {
        checkArgument(
                reason != StopReason.CALLED_TOOLS || !calls.isEmpty(), "it stopped to call a tool, and holds no call");
        ThinkTags split = split();
        addReasoning(split.reasoning());
        boolean refused = !refusal.isBlank();
        // What a filter let through is a fragment, and would pass any check for what must not be said.
        String answer = reason == StopReason.FILTERED ? "" : split.answer();
        String text =
                !refused ? answer : answer.isBlank() || answer.equals(refusal) ? refusal : answer + "\n\n" + refusal;
        message.put("role", "assistant")
                .put("content", text.isEmpty() && !calls.isEmpty() ? Value.NULL : Value.of(text));
        if (!calls.isEmpty()) {
            message.put("tool_calls", Value.list(List.copyOf(calls.values())));
        }
        // A server may have put the answer among the thinking, where no check for what must not be said would see it.
        boolean onlyThought = text.isBlank() && reasoning.length() > 0;
        boolean cutOff = !reason.isComplete() || ((split.isUnfinished() || onlyThought) && calls.isEmpty());
        return new Model.Reply(
                Message.from(message.build()).withText(text, reasoning.toString()),
                refused ? Finish.REFUSED : cutOff ? Finish.CUT_OFF : Finish.COMPLETE,
                usage(usage),
                model.isText() && !model.text().isBlank() ? model.text() : null);
    }

    private ThinkTags split() {
        return ThinkTags.split(content.toString(), reasoning.length() > 0);
    }

    /** Unknown if it is garbled, or all zeros, as from a server that does not count. */
    public static @Nullable Usage usage(Value reported) {
        try {
            return Usages.read(reported).filter(usage -> usage.tokens() > 0).orElse(null);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
