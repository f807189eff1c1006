package io.trialgate.support.transcript;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the messages of any provider or framework. It checks each by itself, and does not pair calls with results. */
public final class MessageReader {
    /** Where Gemini, OpenTelemetry, Vercel's AI SDK, LangChain4j and Spring AI put what others put in content. */
    private static final Spellings OTHER_CONTENT = Spellings.of("parts", "contents", "text", "textContent");

    private static final Spellings CALLS = Spellings.of(
            "tool_calls",
            "toolCalls",
            "toolExecutionRequests",
            "function_call",
            "functionCall",
            "invalid_tool_calls",
            "toolInvocations");
    private static final Spellings REASONING = Spellings.of("reasoning_content", "reasoning", "thinking");
    private static final Spellings RESULTS = Spellings.of("responses", "toolResponses", "parts", "content");
    private static final Spellings BODY =
            new Spellings(List.copyOf(Spellings.union(List.of(OTHER_CONTENT, CALLS), "content")));
    private static final String MORE = "additional_kwargs";

    /** The items that a model's adapter has read already, and keeps in order to send them back. */
    private static final String REPLAYED = "provider_items";

    private static final Set<String> KNOWN_KEYS = Spellings.union(
            List.of(OTHER_CONTENT, CALLS, REASONING),
            "role",
            "content",
            "name",
            "type",
            "id",
            "refusal",
            MORE,
            REPLAYED);

    private final @Nullable Role usualRole;
    private final List<Message> messages = new ArrayList<>();

    /** The assistant's parts that stood outside any message, and are not in one yet. */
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

    /** Whether the value is a part of a message's content, in a known form. */
    public static boolean isPart(Value value) {
        return PartReader.isKnown(value);
    }

    /** The role of a value that has one and says something; null for data that only has a key such as {@code role}. */
    static @Nullable Role speakerOf(Value item) {
        Value message = item.isObject() ? Roles.unwrapped(item) : item;
        Role role = Roles.find(message);
        return role != null && BODY.isStatedIn(message) ? role : null;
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
        List<Part> parts = partsOf(message, role);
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
            messages.add(new Message(Role.ASSISTANT, name, withoutSources(loose)));
            loose.clear();
        }
    }

    private static List<Part> partsOf(Value message, Role role) {
        MessageParts parts = new MessageParts();
        parts.add(content(message.get("content"), role));
        Value other = OTHER_CONTENT.in(message);
        if (!other.isMissing()) {
            List<Part> more = withoutSources(content(other, role));
            boolean repeatsText = parts.hasText();
            more.removeIf(part -> repeatsText && part instanceof Part.Text);
            parts.add(more);
        }
        addFields(message, parts);
        if (message.get(MORE).isObject()) {
            addFields(message.get(MORE), parts);
        }
        if (role == Role.ASSISTANT || role == Role.USER) {
            UnreadCalls.refuse(message, KNOWN_KEYS, parts.all());
            UnreadCalls.refuse(message.get(MORE), KNOWN_KEYS, parts.all());
        }
        checkArgument(
                !parts.all().isEmpty() || !message.get("content").isMissing() || OTHER_CONTENT.isStatedIn(message),
                "it has neither content nor tool_calls");
        if (message.get("phase").text().equals("commentary")) {
            parts.all().replaceAll(MessageReader::asRemark);
        }
        return parts.all();
    }

    private static List<Part> content(Value content, Role role) {
        if (!content.isList() && !content.isObject()) {
            return content.isAbsent() ? List.of() : List.of(new Part.Text(content.text(), content));
        }
        List<Part> parts = new ArrayList<>();
        content.oneOrMany().forEach(part -> parts.addAll(PartReader.read(part, role)));
        return parts;
    }

    /** Adds the calls, the reasoning and the refusal that stand beside the content. */
    private static void addFields(Value fields, MessageParts parts) {
        for (String key : CALLS.keys()) {
            Value calls = fields.get(key);
            if (!calls.isAbsent()) {
                checkArgument(calls.isList() || calls.isObject(), "%s is not a list", key);
                List<Part> listed = new ArrayList<>();
                calls.oneOrMany().forEach(call -> listed.addAll(listedCall(key, call)));
                parts.add(listed);
            }
        }
        Value reasoning = REASONING.in(fields);
        if (reasoning.isText()) {
            parts.all().add(0, new Part.Reasoning(reasoning.text(), Value.MISSING));
        }
        Value refusal = fields.get("refusal");
        if (refusal.isText()
                && !parts.hasText()
                && (fields.get("content").isMissing() || !refusal.text().isBlank())) {
            parts.all().removeIf(Part.Text.class::isInstance);
            parts.all().add(new Part.Text(refusal.text(), Value.NULL));
        }
    }

    private static List<Part> listedCall(String key, Value written) {
        if (key.equals("toolInvocations")) {
            return PartReader.invocation(written);
        }
        Part.ToolCall call = CallReader.call(written);
        return List.of(
                key.equals("invalid_tool_calls")
                        ? new Part.ToolCall(call.id(), call.name(), call.arguments(), true)
                        : call);
    }

    private static Part asRemark(Part part) {
        return part instanceof Part.Text text ? new Part.Reasoning(text.text(), Value.of(text.text())) : part;
    }

    /** For parts that stood outside {@code content}. Gemini may split a text anywhere, so its pieces are joined. */
    private static List<Part> withoutSources(List<Part> parts) {
        List<Part> plain = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part instanceof Part.Text text) {
                StringBuilder whole = new StringBuilder(text.text());
                while (i + 1 < parts.size() && parts.get(i + 1) instanceof Part.Text next && isPiece(next)) {
                    whole.append(next.text());
                    i++;
                }
                part = new Part.Text(whole.toString());
            } else if (part instanceof Part.Reasoning reasoning) {
                part = new Part.Reasoning(reasoning.text(), Value.MISSING);
            }
            plain.add(part);
        }
        return plain;
    }

    private static boolean isPiece(Part.Text text) {
        return text.source().isObject() && text.source().get("type").isAbsent();
    }
}
