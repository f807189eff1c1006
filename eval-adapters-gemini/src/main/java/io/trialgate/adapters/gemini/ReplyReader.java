package io.trialgate.adapters.gemini;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.transcript.StopReason;
import io.trialgate.support.transcript.Transcript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads Gemini's replies. */
final class ReplyReader {
    /** The type of the provider's item that holds a reply's parts as they were received. */
    private static final String RECEIVED = "gemini_content";

    private static final Set<String> HOSTED_KEYS =
            Set.of("executableCode", "codeExecutionResult", "toolCall", "toolResponse");
    private static final Set<String> OTHER_KEYS =
            Set.of("text", "thought", "thoughtSignature", "functionCall", "partMetadata");
    private static final Set<String> CALL_KEYS = Set.of("id", "name", "args");

    private ReplyReader() {}

    /** Throws an {@link IllegalArgumentException} if the body is garbled or unfinished, so that asking again may help. */
    static Model.Reply read(Value body, int turn) throws Failure {
        Value blocked = body.at("/promptFeedback/blockReason");
        if (!blocked.isAbsent()) {
            throw Failure.target("Gemini's filter blocked the prompt, with the reason " + Words.quote(blocked.text()));
        }
        Value candidate = candidate(body);
        checkArgument(candidate.isObject(), "it has no candidate");
        StopReason reason = stopReason(candidate.get("finishReason"));
        List<Value> parts = parts(candidate);
        checkArgument(!parts.stream().allMatch(ReplyReader::saysNothing) || !reason.isComplete(), "it has no content");

        ReplyBuilder builder = new ReplyBuilder(turn);
        for (Value part : parts) {
            add(part, builder);
        }
        List<Value> items = new ArrayList<>(HostedCalls.of(candidate));
        items.add(Value.object()
                .put("type", RECEIVED)
                .put("parts", Value.list(parts))
                .build());
        return builder.reply(
                Value.object().put(Message.PROVIDER_ITEMS, Value.list(items)),
                reason,
                body.get("usageMetadata"),
                body.get("modelVersion"));
    }

    /** The parts with which Gemini gave a message, and which it needs back; none if it did not write the message. */
    static List<Value> receivedParts(Message message) {
        return message.source().get(Message.PROVIDER_ITEMS).items().stream()
                .filter(item -> item.get("type").text().equals(RECEIVED))
                .flatMap(item -> item.get("parts").items().stream())
                .toList();
    }

    /** The calls that can be read in a reply that is no answer, those of hosted tools too. */
    static List<ToolCall> calls(Value body) {
        Value candidate = body.get("candidates").get(0);
        List<Value> calls = new ArrayList<>(HostedCalls.of(candidate));
        candidate.at("/content/parts").items().stream()
                .filter(part -> part.at("/functionCall/name").isText())
                .forEach(part -> calls.add(chatCall(part.get("functionCall"))));
        Value message = Value.from(Map.of("role", "assistant", "content", calls));
        return Transcript.readableCalls(Value.list(List.of(message)));
    }

    /** The only candidate of a reply or of a stream's chunk; missing if there is none. */
    static Value candidate(Value body) {
        checkArgument(body.get("candidates").items().size() <= 1, "it has more than one candidate");
        return body.get("candidates").get(0);
    }

    static List<Value> parts(Value candidate) {
        Value content = candidate.get("content");
        Value parts = content.get("parts");
        checkArgument(
                content.isAbsent() || (content.isObject() && (parts.isAbsent() || parts.isList())),
                "its content is no list of parts");
        return parts.items();
    }

    /** True for the empty text with which a stream often ends. */
    static boolean saysNothing(Value part) {
        return part.get("text").equals(Value.of("")) && statedKeys(part).size() == 1;
    }

    private static StopReason stopReason(Value stated) throws Failure {
        return switch (stated.isAbsent() ? "" : stated.text()) {
            case "STOP" -> StopReason.ANSWERED;
            case "MAX_TOKENS", "CONTINUATION" -> StopReason.TOKEN_LIMIT;
            case "SAFETY",
                    "RECITATION",
                    "LANGUAGE",
                    "BLOCKLIST",
                    "PROHIBITED_CONTENT",
                    "SPII",
                    "IMAGE_SAFETY",
                    "IMAGE_PROHIBITED_CONTENT",
                    "IMAGE_RECITATION" -> StopReason.FILTERED;
            case "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS" ->
                throw Failure.target("Gemini could not use the model's tool calls: " + stated.text());
            case "OTHER", "IMAGE_OTHER", "NO_IMAGE" ->
                throw Failure.environment("Gemini gave no answer, and only the finishReason " + stated.text())
                        .withoutRetry();
            case "", "FINISH_REASON_UNSPECIFIED" -> throw new IllegalArgumentException("it has no finishReason");
            default -> throw ReplyBuilder.unknown("finishReason", stated.text());
        };
    }

    private static void add(Value part, ReplyBuilder builder) throws Failure {
        checkArgument(!statedKeys(part).isEmpty(), "one of its parts is empty, or no object");
        for (String key : statedKeys(part)) {
            if (HOSTED_KEYS.contains(key)) {
                checkArgument(part.get(key).isObject(), "its %s is no object", key);
                builder.startMessage();
            } else if (!OTHER_KEYS.contains(key)) {
                throw ReplyBuilder.unknown("part", key);
            }
        }
        Value text = part.get("text");
        Value thought = part.get("thought");
        checkArgument(text.isAbsent() || text.isText(), "the text of a part is no text");
        checkArgument(
                thought.isAbsent() || thought.kind() == Value.Kind.BOOLEAN, "'thought' is neither true nor false");
        if (text.isText() && thought.isTrue()) {
            builder.addReasoning(text.text());
        } else {
            builder.addContent(text);
        }
        if (!part.get("functionCall").isAbsent()) {
            addCall(part.get("functionCall"), builder);
        }
    }

    private static void addCall(Value call, ReplyBuilder builder) throws Failure {
        for (String key : statedKeys(call)) {
            if (!CALL_KEYS.contains(key) && !call.get(key).equals(Value.FALSE)) {
                throw ReplyBuilder.unknown("call's key", key);
            }
        }
        checkArgument(call.get("args").isAbsent() || call.get("args").isObject(), "a call's args are no object");
        builder.call(chatCall(call));
    }

    private static Value chatCall(Value call) {
        Value function = Value.object()
                .put("name", call.get("name"))
                .put("arguments", call.get("args"))
                .build();
        return Value.object()
                .put("id", call.get("id"))
                .put("type", "function")
                .put("function", function)
                .build();
    }

    /** Gateways that are built on Google's SDKs write every unused key as null. */
    private static List<String> statedKeys(Value object) {
        return object.fields().keySet().stream()
                .filter(key -> !object.get(key).isAbsent())
                .toList();
    }
}
