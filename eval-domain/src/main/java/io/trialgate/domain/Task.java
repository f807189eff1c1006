package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of a case that the target may see. It has no path to the answer key.
 *
 * @param input text, chat messages or an object
 * @param attachments they go with the first turn of a conversation
 */
public record Task(Value input, List<Attachment> attachments) {
    public Task {
        attachments = List.copyOf(attachments);
        if (!attachments.isEmpty()) {
            checkArgument(
                    attachments.size() <= Attachment.MAX_IN_A_CASE,
                    "there are more than the limit of %s attachments",
                    Attachment.MAX_IN_A_CASE);
            checkArgument(
                    attachments.stream().mapToLong(Attachment::size).sum() <= Attachment.MAX_MEGABYTES << 20,
                    "the attachments come to more than the limit of %s MB",
                    Attachment.MAX_MEGABYTES);
            checkArgument(
                    !Message.isChat(input)
                            || Message.listFrom(input).stream().anyMatch(each -> each.role() == Role.USER),
                    "attachments need a message from the user to go with");
        }
    }

    /** A task with no attachments. */
    public Task(Value input) {
        this(input, List.of());
    }

    /** Another input with the same attachments. */
    public Task withInput(Value other) {
        return new Task(other, attachments);
    }

    /** The input as text; JSON if it is not text. */
    public String text() {
        return input.isList() || input.isObject()
                ? JsonWriter.asGiven().value(input).toString()
                : input.text();
    }

    /** The input as a record or another type of your own, as {@link Value#as} gives it. */
    public <T> T input(Class<T> type) {
        return input.as(type);
    }

    /** True if the input is a list of chat messages. */
    public boolean isChat() {
        return Message.isChat(input);
    }

    /** The input's messages, if it is a chat; else one from the user with its text. The user's last holds the attachments. */
    public List<Message> messages() {
        List<Message> messages =
                new ArrayList<>(isChat() ? Message.listFrom(input) : List.of(Message.of(Role.USER, text())));
        if (!attachments.isEmpty()) {
            int last = Lists.transform(messages, Message::role).lastIndexOf(Role.USER);
            messages.set(last, messages.get(last).with(attachments));
        }
        return List.copyOf(messages);
    }

    /** The attachments as they are stored; missing if there are none. */
    public Value attachmentsValue() {
        return attachments.isEmpty() ? Value.MISSING : Value.list(Lists.transform(attachments, Attachment::toValue));
    }

    /**
     * The input as one text from the user, for a method that takes no more.
     *
     * @throws IllegalArgumentException if it is a chat with other messages or parts
     */
    public String userText() {
        List<Message> all = messages();
        checkArgument(
                all.size() == 1
                        && all.get(0).role() == Role.USER
                        && all.get(0).parts().stream().allMatch(Part.Text.class::isInstance),
                "its input is more than one text from the user, which is all that the method takes; write a conversation as turns");
        return all.get(0).text();
    }
}
