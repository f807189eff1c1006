package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a live trial's conversation went, beside its transcript.
 *
 * @param replies the target's reply in each turn; empty if the case is no conversation
 * @param ending null if it did not come to its end
 * @param stopMessage what the simulated user ended it with, which the target was not sent; otherwise empty
 */
public record Conversation(List<Reply> replies, @Nullable Ending ending, String stopMessage) {
    /** Of a response that Trialgate did not obtain itself. */
    public static final Conversation UNKNOWN = new Conversation(List.of(), null, "");

    /**
     * What the target gave in one turn.
     *
     * @param messages how many messages the transcript had when the turn ended
     * @param toolCalls how many calls had been made by then
     */
    public record Reply(Value output, Value retrieved, Value details, int messages, int toolCalls) {}

    public Conversation {
        replies = List.copyOf(replies);
    }

    /** The ending as graders see it at {@code /ending}; or missing. */
    public Value endingValue() {
        return ending == null ? Value.MISSING : Value.of(Words.of(ending));
    }

    Conversation mapValues(UnaryOperator<Value> change) {
        return new Conversation(
                replies.stream()
                        .map(each -> new Reply(
                                change.apply(each.output),
                                change.apply(each.retrieved),
                                change.apply(each.details),
                                each.messages,
                                each.toolCalls))
                        .toList(),
                ending,
                change.apply(Value.of(stopMessage)).text());
    }
}
