package io.trialgate.ports.transcript;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.BoundedPattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conversation and the tool calls in it.
 *
 * @param messages in OpenAI chat form
 * @param lastAssistantText empty if the assistant wrote no text
 */
public record Transcript(Value messages, List<ToolCall> toolCalls, String lastAssistantText) {
    public Transcript {
        toolCalls = List.copyOf(toolCalls);
    }

    /**
     * Reads a list of messages, or an object that holds one under {@code messages}. Calls may be in OpenAI's chat form,
     * flat, or parts of the content as Microsoft Foundry and Anthropic write them. A result belongs to the latest
     * unanswered call with its id, and a call succeeded unless its result is marked as an error.
     *
     * @param toolError marks a result as an error, beside the flags {@code error} and {@code is_error}
     * @throws IllegalArgumentException if it is malformed, with the message at fault
     */
    public static Transcript read(Value messages, @Nullable BoundedPattern toolError) {
        Value list = messages.isObject() ? messages.get("messages") : messages;
        checkArgument(list.isList(), "expected a list of messages, such as [{\"role\": \"user\", \"content\": \"…\"}]");
        TranscriptReader reader = new TranscriptReader(toolError);
        for (int i = 0; i < list.items().size(); i++) {
            try {
                reader.add(list.get(i));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("message " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return reader.transcript();
    }

    /** Whether the value is a list of chat messages, and not just any list. */
    public static boolean isChat(Value value) {
        List<Value> items = value.items();
        return !items.isEmpty()
                && items.stream()
                        .anyMatch(item -> item.get("role").text().equals("assistant")
                                && (!item.get("content").isMissing()
                                        || !item.get("tool_calls").isMissing()));
    }

    /** What was asked: the messages before the assistant first answers the user. Missing if the user never speaks. */
    public Value opening() {
        List<Value> opening = new ArrayList<>();
        boolean asked = false;
        for (Value message : messages.items()) {
            String role = message.get("role").text();
            if (asked && role.equals("assistant")) {
                break;
            }
            asked |= role.equals("user");
            opening.add(message);
        }
        return asked ? Value.list(opening) : Value.MISSING;
    }
}
