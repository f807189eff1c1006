package io.trialgate.domain.message;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One message of a conversation. A tool's message holds only results, and no other message holds any.
 *
 * @param name the speaker's name, if it was given
 */
public record Message(Role role, @Nullable String name, List<Part> parts) {
    public Message {
        parts = List.copyOf(parts);
        for (Part part : parts) {
            checkArgument(
                    (part instanceof Part.ToolResult) == (role == Role.TOOL),
                    "tool results, and nothing else, belong in a tool's message");
        }
    }

    public static Message of(Role role, Part... parts) {
        return new Message(role, null, List.of(parts));
    }

    /** The text parts, each on a new line. Reasoning is not among them. */
    public String text() {
        StringJoiner lines = new StringJoiner("\n");
        for (Part part : parts) {
            if (part instanceof Part.Text text) {
                lines.add(text.text());
            }
        }
        return lines.toString();
    }
}
