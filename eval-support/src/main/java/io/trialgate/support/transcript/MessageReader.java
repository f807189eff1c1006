package io.trialgate.support.transcript;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the messages of any provider or framework. It checks each by itself, and does not pair calls with results. */
public final class MessageReader {
    private static final KeyAliases RESULTS = KeyAliases.of("responses", "toolResponses", "parts", "content");

    private final @Nullable Role usualRole;
    private final List<Message> messages = new ArrayList<>();

    /** The assistant's parts that stood outside any message, and wait to be gathered into one. */
    private final List<Part> loose = new ArrayList<>();

    private MessageReader(@Nullable Role usualRole) {
        this.usualRole = usualRole;
    }

    /**
     * Reads a list of messages, among which the assistant's calls, reasoning and results may stand on their own.
     *
     * @param usualRole the role of a message that states none; null if each must state one
     * @throws IllegalArgumentException if one is malformed or may hold a call that was not read, saying which
     */
    public static List<Message> read(List<Value> items, @Nullable Role usualRole) {
        MessageReader reader = new MessageReader(usualRole);
        for (int i = 0; i < items.size(); i++) {
            try {
                reader.add(Roles.unwrapped(items.get(i)));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("message " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        reader.endLooseParts(null);
        return List.copyOf(reader.messages);
    }

    /** The role of a value that has one and says something; null for data that only has a key such as {@code role}. */
    static @Nullable Role speakerOf(Value item) {
        Value message = item.isObject() ? Roles.unwrapped(item) : item;
        Role role = Roles.find(message);
        return role != null && MessageParts.areStatedIn(message) ? role : null;
    }

    private void add(Value item) {
        if (item.get("role").isAbsent() && Roles.find(item) == null && PartReader.isKnown(item)) {
            addAssistantParts(PartReader.read(item, Role.ASSISTANT), null);
            return;
        }
        Role role = Roles.require(item, usualRole);
        endLooseParts(null);
        if (role == Role.TOOL) {
            addResults(item);
        } else {
            addTurn(role, item);
        }
    }

    private void addResults(Value message) {
        List<Value> listed = RESULTS.in(message).items();
        boolean isListOfResults = !listed.isEmpty()
                && (message.get("content").isAbsent() || listed.stream().anyMatch(PartReader::isResult));
        if (!isListOfResults) {
            messages.add(Message.of(Role.TOOL, CallReader.result(message, Value.MISSING)));
            return;
        }
        for (Value result : listed) {
            checkArgument(
                    PartReader.isResult(result) || PartReader.typeOf(result).isEmpty(),
                    "a tool's message has a part that is no result");
            messages.add(Message.of(Role.TOOL, PartReader.result(result, message)));
        }
    }

    private void addTurn(Role role, Value message) {
        Value content = message.get("content");
        if (content.isText()
                && message.fields().size() == 2
                && message.get("role").isText()) {
            // Most messages are only this, and looking for every other key would double their cost.
            messages.add(Message.of(role, new Part.Text(content.text(), content)));
            return;
        }
        List<Part> parts = MessageParts.read(message, role);
        String name =
                message.get("name").isAbsent() ? null : message.get("name").text();
        if (parts.stream().noneMatch(Part.ToolResult.class::isInstance)) {
            messages.add(new Message(role, name, parts));
        } else if (role == Role.ASSISTANT) {
            addAssistantParts(parts, name);
            endLooseParts(name);
        } else {
            // Results answer the calls before them, so they come before whatever the user adds.
            List<Part> said = new ArrayList<>();
            for (Part part : parts) {
                if (part instanceof Part.ToolResult) {
                    messages.add(Message.of(Role.TOOL, part));
                } else {
                    said.add(part);
                }
            }
            if (!said.isEmpty()) {
                messages.add(new Message(role, name, said));
            }
        }
    }

    /** A result ends the assistant's message, and what follows it is a new one. */
    private void addAssistantParts(List<Part> parts, @Nullable String name) {
        for (Part part : parts) {
            if (part instanceof Part.ToolResult) {
                endLooseParts(name);
                messages.add(Message.of(Role.TOOL, part));
            } else {
                loose.add(part);
            }
        }
    }

    private void endLooseParts(@Nullable String name) {
        if (!loose.isEmpty()) {
            messages.add(new Message(Role.ASSISTANT, name, MessageParts.withoutSources(loose)));
            loose.clear();
        }
    }
}
