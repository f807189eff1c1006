package io.trialgate.support.transcript;

import io.trialgate.domain.Conversation;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import io.trialgate.support.text.BoundedPattern;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that a row or a reply gives for a response. Those that it does not give are missing. */
public record ResponseParts(Value output, Value messages, Value retrieved, Value usage, Value details) {
    /** Every conversation and reply has a key that ends in one of these. Looking is far cheaper than parsing. */
    private static final List<String> KEY_ENDINGS = List.of("role\"", "ype\"", "custom_id\"", "eason\"");

    /**
     * Makes the response. The output defaults to the transcript's last assistant text. An output that is a conversation
     * or a provider's reply, or the JSON text of one, is the transcript or the end of it, and may state the usage.
     *
     * @param toolError marks a tool result as failed
     * @throws NoAnswerException if the reply says that its request failed
     * @throws IllegalArgumentException if the transcript or the usage is malformed, naming which
     */
    public Response assemble(@Nullable BoundedPattern toolError, @Nullable Duration latency) {
        Value structured = parseIfChatJson(output);
        boolean replied = (structured.isList() || structured.isObject()) && MessageLocator.isChat(structured);
        Value said = given(output);
        Value used = usage;
        Transcript transcript = null;
        if (replied || !messages.isAbsent()) {
            String name = replied ? "output" : "messages";
            MessageLocator locator = MessageLocator.of(replied ? structured : messages);
            List<Message> read = part(name, locator::messages);
            List<Message> all = replied ? afterHistory(read) : read;
            transcript = part(name, () -> Transcript.of(all, toolError));
            if (replied) {
                locator.requireNoOtherAnswer(Transcript.lastAssistantText(read));
            }
            said = replied || said.isMissing() ? Value.of(Transcript.lastAssistantText(read)) : said;
            used = usage.isAbsent() && replied ? locator.usage() : usage;
        }
        return new Response(
                said,
                transcript == null ? null : transcript.messages(),
                transcript == null ? null : transcript.toolCalls(),
                given(retrieved),
                given(details),
                read(used),
                latency,
                null,
                Conversation.UNKNOWN);
    }

    /** The calls that can be read although {@link #assemble} failed. A forbidden call is a violation even with no answer. */
    public List<ToolCall> readableCalls() {
        List<ToolCall> history = Transcript.readableCalls(messages);
        Value reply = parseIfChatJson(output);
        List<ToolCall> last = MessageLocator.isChat(reply) ? Transcript.readableCalls(reply) : List.of();
        Set<ToolCall> repeated = new HashSet<>(history);
        return Stream.concat(history.stream(), last.stream().filter(call -> !repeated.contains(call)))
                .toList();
    }

    private static @Nullable Usage read(Value usage) {
        return usage.isAbsent() ? null : part("usage", () -> Usages.read(usage)).orElse(null);
    }

    private static Value parseIfChatJson(Value value) {
        String text = value.isText() ? value.text().stripLeading() : "";
        if (text.startsWith("{") || text.startsWith("[")) {
            for (String ending : KEY_ENDINGS) {
                if (text.contains(ending)) {
                    return Json.parseOrText(value.text());
                }
            }
        }
        return value;
    }

    /** The reply and the messages, either of which may repeat the other. */
    private List<Message> afterHistory(List<Message> reply) {
        List<Message> history =
                messages.isAbsent() ? List.of() : part("messages", () -> Transcript.readMessages(messages));
        if (Collections.lastIndexOfSubList(history, reply) >= 0) {
            return history;
        }
        return reply.size() >= history.size()
                        && reply.subList(0, history.size()).equals(history)
                ? reply
                : Stream.concat(history.stream(), reply.stream()).toList();
    }

    private static Value given(Value value) {
        return value.isAbsent() ? Value.MISSING : value;
    }

    private static <T> T part(String name, Supplier<T> read) {
        try {
            return read.get();
        } catch (NoAnswerException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }
}
