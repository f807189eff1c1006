package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.Model.Finish;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Reads replies of Chat Completions. */
final class ChatReplies {
    /** Where a message keeps its content as it came, if that was more than the answer. */
    static final String RECEIVED_CONTENT = "provider_content";

    private static final Set<String> CUT_OFF = Set.of("length", "max_tokens", "model_length", "content_filter");
    private static final Set<String> BROKEN_OFF = Set.of("error", "abort", "insufficient_system_resource");
    private static final Set<String> REWRITTEN = Set.of("tool_calls", "function_call");

    private ChatReplies() {}

    /** Throws an {@link IllegalArgumentException} if the body holds no answer. */
    static Model.Reply read(Value body, int turn) {
        Value choice = body.get("choices").get(0);
        Value message = choice.get("message");
        String reason = choice.get("finish_reason").text().toLowerCase(Locale.ROOT);
        checkArgument(!BROKEN_OFF.contains(reason), "the server gave up on it");
        checkArgument(!message.fields().isEmpty() || CUT_OFF.contains(reason), "it has no message");

        Answer answer = new Answer(turn);
        answer.think(reasoning(message));
        answer.addContent(message.get("content"));
        answer.refuse(message.get("refusal"));
        for (Value call : message.get("tool_calls").oneOrMany()) {
            answer.call(call);
        }
        if (message.get("tool_calls").items().isEmpty()
                && !message.get("function_call").fields().isEmpty()) {
            answer.call(
                    Value.object().put("function", message.get("function_call")).build());
        }
        Value.Builder kept = Answer.without(message, REWRITTEN);
        if (answer.differsFrom(message.get("content"))) {
            kept.put(RECEIVED_CONTENT, message.get("content"));
        }
        return answer.reply(kept, CUT_OFF.contains(reason) ? Finish.CUT_OFF : Finish.COMPLETE, body);
    }

    /** Some servers give the same reasoning under several names. */
    private static Value reasoning(Value message) {
        return Stream.of("reasoning", "reasoning_content", "reasoning_text", "thinking", "reasoning_details")
                .map(message::get)
                .filter(value -> !value.isAbsent() && !value.equals(Value.of("")))
                .findFirst()
                .orElse(Value.MISSING);
    }
}
