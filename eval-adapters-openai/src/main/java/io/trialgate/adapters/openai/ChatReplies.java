package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.transcript.MessageParts;
import io.trialgate.support.transcript.StopReason;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads replies of Chat Completions. */
final class ChatReplies {
    /** The key under which a message keeps its received content, if that was more than the answer. */
    static final String RECEIVED_CONTENT = "provider_content";

    private static final Set<String> REWRITTEN = Set.of("tool_calls", "function_call");
    /** Other keys of a message that would hold a call, or an answer that is not text. */
    private static final Pattern UNREAD_KEY =
            Pattern.compile("(?i)(tool|function)[_-]?(call|use)s?|parts|audio|images");

    private ChatReplies() {}

    /** Throws an {@link IllegalArgumentException} if the body is garbled, so that asking again may help. */
    static Model.Reply read(Value body, int turn) throws Failure {
        Value choice = body.get("choices").get(0);
        checkArgument(choice.isObject(), "it has no message");
        StopReason reason = stopReason(choice);
        Value message = choice.get("message");
        checkArgument(!message.fields().isEmpty() || !reason.isComplete(), "it has no message");
        requireNoUnreadKey(message);

        ReplyBuilder builder = new ReplyBuilder(turn);
        builder.addReasoning(MessageParts.reasoning(message));
        builder.addContent(message.get("content"));
        builder.refuse(message.get("refusal"));
        for (Value call : message.get("tool_calls").oneOrMany()) {
            builder.call(call);
        }
        if (message.get("tool_calls").items().isEmpty()
                && !message.get("function_call").fields().isEmpty()) {
            builder.call(
                    Value.object().put("function", message.get("function_call")).build());
        }
        Value.Builder kept = ReplyBuilder.without(message, REWRITTEN);
        if (builder.differsFrom(message.get("content"))) {
            kept.put(RECEIVED_CONTENT, message.get("content"));
        }
        return builder.reply(kept, reason, body.get("usage"), body.get("model"));
    }

    private static StopReason stopReason(Value choice) throws Failure {
        Value stated = choice.get("finish_reason");
        checkArgument(!stated.isAbsent() && !stated.text().isBlank(), "it has no finish_reason");
        // A router may say "stop" where the provider behind it said something worse.
        StopReason reason = StopReason.find(choice.get("native_finish_reason"))
                .filter(upstream -> !upstream.isComplete())
                .or(() -> StopReason.find(stated))
                .orElseThrow(() -> ReplyBuilder.unknown("finish_reason", stated.text()));
        checkArgument(reason != StopReason.SERVER_GAVE_UP, "the server gave up on it");
        if (reason == StopReason.MALFORMED_CALL) {
            throw Failure.target("the model wrote a tool call that the server could not use");
        }
        return reason;
    }

    private static void requireNoUnreadKey(Value message) throws Failure {
        for (String key : message.fields().keySet()) {
            if (!REWRITTEN.contains(key)
                    && UNREAD_KEY.matcher(key).matches()
                    && !message.get(key).oneOrMany().isEmpty()) {
                throw ReplyBuilder.unknown("key", key);
            }
        }
    }
}
