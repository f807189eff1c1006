package io.trialgate.domain.message;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One message of a conversation. A tool's message holds exactly one result, and no other message holds any.
 *
 * @param name the speaker's name, if it was given
 * @param source the message in OpenAI's chat form as a user or a provider wrote it, with any fields that the parts do
 *     not show. It is stored and sent back untouched. Missing if the parts say everything
 */
public record Message(Role role, @Nullable String name, List<Part> parts, Value source) {
    /** The key of a {@link #source} under which an adapter lists what its provider needs back. Each is an opaque part. */
    public static final String PROVIDER_ITEMS = "provider_items";

    public Message {
        parts = List.copyOf(parts);
        checkArgument(role != Role.TOOL || parts.size() == 1, "a tool's message holds exactly one result");
        for (Part part : parts) {
            checkArgument(
                    (part instanceof Part.ToolResult) == (role == Role.TOOL),
                    "tool results, and nothing else, belong in a tool's message");
        }
    }

    /** A message whose parts say everything. */
    public Message(Role role, @Nullable String name, List<Part> parts) {
        this(role, name, parts, Value.MISSING);
    }

    /** A message with these parts. */
    public static Message of(Role role, Part... parts) {
        return new Message(role, null, List.of(parts));
    }

    /** A message that is one text. */
    public static Message of(Role role, String text) {
        return of(role, new Part.Text(text));
    }

    /** The text parts, each on a new line. Reasoning and tool results are not among them. */
    public String text() {
        return parts(Part.Text.class).stream().map(Part.Text::text).collect(joining("\n"));
    }

    /** The reasoning that was disclosed, with a blank line between its parts. */
    public String reasoning() {
        return parts(Part.Reasoning.class).stream()
                .map(Part.Reasoning::text)
                .filter(text -> !text.isEmpty())
                .collect(joining("\n\n"));
    }

    /** The parts of one kind, in order. */
    public <T extends Part> List<T> parts(Class<T> kind) {
        return parts.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** The role as the chat form spells it. */
    public String roleName() {
        return ChatForm.roleName(this);
    }

    /** The message in OpenAI's chat form, in which it is stored, hashed and shown to graders. */
    public Value toValue() {
        return source.isMissing() ? ChatForm.write(this) : source;
    }

    /** Reads the chat form. It refuses nothing and loses nothing: {@link #toValue} gives the same value back. */
    public static Message from(Value chatForm) {
        return ChatForm.read(chatForm);
    }

    /** A list of the messages in chat form. */
    public static Value toValue(List<Message> messages) {
        return Value.list(messages.stream().map(Message::toValue).toList());
    }

    /** Reads a list of messages in chat form. */
    public static List<Message> listFrom(Value chatForm) {
        return chatForm.oneOrMany().stream().map(Message::from).toList();
    }

    /** True for a list that is not empty, and whose items all state a role. */
    public static boolean isChat(Value value) {
        return !value.items().isEmpty() && value.items().stream().allMatch(ChatForm::statesRole);
    }

    /** A copy that has these attachments before its other parts, which is where models heed them best. Empty text is left out. */
    public Message with(List<Attachment> attachments) {
        if (attachments.isEmpty()) {
            return this;
        }
        List<Part> all = Stream.<Part>concat(
                        attachments.stream().map(Part.Media::new),
                        parts.stream()
                                .filter(part -> !(part instanceof Part.Text text
                                        && text.text().isEmpty())))
                .toList();
        Value content = ChatForm.write(new Message(role, name, all)).get("content");
        return new Message(
                role,
                name,
                all,
                source.isMissing()
                        ? source
                        : source.toBuilder().put("content", content).build());
    }

    /** A copy whose chat form has what {@code form} gives in place of each attachment. */
    public Message withAttachmentsAs(Function<Attachment, Value> form) {
        Map<Value, Value> forms = new HashMap<>();
        for (Part.Media part : parts(Part.Media.class)) {
            Optional.ofNullable(part.attachment())
                    .ifPresent(attachment -> forms.put(part.source(), form.apply(attachment)));
        }
        if (forms.isEmpty()) {
            return this;
        }
        Value written = toValue();
        List<Value> content = written.get("content").items().stream()
                .map(part -> forms.getOrDefault(part, part))
                .toList();
        return from(written.toBuilder().put("content", Value.list(content)).build());
    }

    /** A copy with this text and reasoning in place of its own. The source stays, as its provider needs it back. */
    public Message withText(String text, String reasoning) {
        List<Part> replaced =
                new ArrayList<>(List.of(new Part.Reasoning(reasoning, Value.MISSING), new Part.Text(text)));
        parts.stream()
                .filter(part -> !(part instanceof Part.Text || part instanceof Part.Reasoning))
                .forEach(replaced::add);
        return new Message(role, name, replaced, source);
    }
}
