package io.trialgate.domain;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import java.util.List;

/**
 * The part of a case that the target may see. It has no path to the answer key.
 *
 * @param input text, chat messages or an object
 */
public record Task(Value input) {
    /** The input as text; JSON if it is not text. */
    public String text() {
        return input.isList() || input.isObject()
                ? JsonWriter.asGiven().value(input).toString()
                : input.text();
    }

    /** True if the input is a list of chat messages. */
    public boolean isChat() {
        return Message.isChat(input);
    }

    /** The input's messages as they were written, if it is a chat; else one message from the user with its text. */
    public List<Message> messages() {
        return isChat() ? Message.listFrom(input) : List.of(Message.of(Role.USER, text()));
    }
}
