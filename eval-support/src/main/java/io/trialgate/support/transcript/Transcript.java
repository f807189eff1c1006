package io.trialgate.support.transcript;

import com.google.common.collect.Lists;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.support.text.BoundedPattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conversation, and the assistant's tool calls in it, each with its result. */
public record Transcript(List<Message> messages, List<ToolCall> toolCalls) {

    public Transcript {
        messages = List.copyOf(messages);
        toolCalls = List.copyOf(toolCalls);
    }

    /**
     * Reads a list of messages, an object that holds one, a provider's whole reply, or a row of a batch's results. A
     * result belongs to the latest unanswered call with its id, and a call succeeded unless it is marked as an error.
     *
     * @param toolError marks a result as an error, beside flags such as {@code is_error}
     * @throws NoAnswerException if it is the reply to a request that failed
     * @throws IllegalArgumentException if it is malformed, or may hold a call that was not read
     */
    public static Transcript read(Value written, @Nullable BoundedPattern toolError) {
        return of(readMessages(written), toolError);
    }

    /** Like {@link #read}, for a piece of a conversation, whose results need not answer its calls. */
    public static List<Message> readMessages(Value written) {
        return MessageLocator.of(written).messages();
    }

    /** The assistant's calls in as much of a conversation or a reply as can be read, for one that {@link #read} refuses. */
    public static List<ToolCall> readableCalls(Value written) {
        try {
            return MessageLocator.of(written).readableCalls();
        } catch (IllegalArgumentException e) {
            return List.of();
        }
    }

    /** A call's arguments as the evidence holds them. */
    public static Value arguments(Part.ToolCall call) {
        return CallReader.parsedArguments(call);
    }

    static Transcript of(List<Message> conversation, @Nullable BoundedPattern toolError) {
        return new Transcript(conversation, CallLog.of(conversation, toolError));
    }

    /** True if the value is a conversation or a provider's reply, and not just any list or object. */
    public static boolean isChat(Value value) {
        return MessageLocator.isChat(value);
    }

    /** The assistant's last text, without its reasoning. Empty if it wrote none. */
    public String lastAssistantText() {
        return lastAssistantText(messages);
    }

    /** The assistant's last text in these messages, without its reasoning. Empty if it wrote none. */
    public static String lastAssistantText(List<Message> messages) {
        boolean saidNothing = false;
        for (Message message : Lists.reverse(messages)) {
            if (message.role() == Role.ASSISTANT) {
                String text = ThinkTags.split(
                                message.text(), !message.reasoning().isEmpty())
                        .answer();
                if (!text.isBlank()) {
                    return text;
                }
                saidNothing |= message.parts().stream().noneMatch(Part.ToolCall.class::isInstance);
            } else if (saidNothing && message.role() == Role.USER) {
                // An empty reply is the answer to this question, and no earlier one stands in for it.
                break;
            }
        }
        return "";
    }

    /** What was asked: the messages before the assistant first answers the user. Missing if the user never speaks. */
    public Value opening() {
        List<Message> opening = new ArrayList<>();
        boolean asked = false;
        for (Message message : messages) {
            if (asked && message.role() == Role.ASSISTANT) {
                break;
            }
            asked |= message.role() == Role.USER;
            opening.add(message);
        }
        return asked ? Message.toValue(opening) : Value.MISSING;
    }
}
