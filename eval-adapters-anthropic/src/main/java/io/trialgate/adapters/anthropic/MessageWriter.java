package io.trialgate.adapters.anthropic;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ToolNames;
import io.trialgate.support.transcript.CallReader;
import io.trialgate.support.transcript.PartReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes one conversation as the protocol's system blocks and messages. What has no place there is refused, never dropped. */
final class MessageWriter {
    private static final Set<String> CARRIED_KEYS =
            Set.of("role", "content", "tool_calls", "tool_call_id", "is_error", Message.PROVIDER_ITEMS);
    /** Blocks that a chat input may hold in Anthropic's own form. */
    private static final Set<String> OWN_BLOCKS =
            Set.of("image", "document", "search_result", "tool_use", "tool_result", "redacted_thinking");

    private final ToolNames names;
    private final InlineFiles files;
    private final List<Value> system = new ArrayList<>();
    private final List<Value> messages = new ArrayList<>();
    /** The results of one reply's calls, which must stand in one message. */
    private final List<Value> results = new ArrayList<>();

    private MessageWriter(ToolNames names, InlineFiles files) {
        this.names = names;
        this.files = files;
    }

    static MessageWriter write(List<Message> conversation, ToolNames names, InlineFiles files) throws Failure {
        MessageWriter writer = new MessageWriter(names, files);
        for (Message message : conversation) {
            try {
                writer.add(message);
            } catch (IllegalArgumentException e) {
                throw Failure.environment("a message with the role " + Words.quote(message.roleName())
                                + " cannot be sent in Anthropic's protocol, as " + e.getMessage())
                        .withoutRetry();
            }
        }
        writer.endResults();
        return writer;
    }

    /** The blocks of the system messages that open the conversation. */
    List<Value> system() {
        return system;
    }

    List<Value> messages() {
        return messages;
    }

    /** One plain text as itself, and anything else as a list. */
    static Value content(List<Value> blocks) {
        return blocks.size() == 1
                        && blocks.get(0).equals(text(blocks.get(0).get("text").text()))
                ? blocks.get(0).get("text")
                : Value.list(blocks);
    }

    static Value message(String role, Value content) {
        return Value.object().put("role", role).put("content", content).build();
    }

    static Value.Builder typed(String type) {
        return Value.object().put("type", type);
    }

    private void add(Message message) {
        checkArgument(message.role() != Role.OTHER, "the protocol has no such role");
        requireCarriedKeys(message);
        Value calls = message.source().get("tool_calls");
        checkArgument(calls.isAbsent() || calls.isList(), "its tool_calls are not a list");
        if (message.role() == Role.TOOL) {
            results.add(result(message));
            return;
        }
        endResults();
        Value received = message.source().get(Message.PROVIDER_ITEMS);
        List<Value> blocks = withoutEmptyTexts(received.isList() ? received.items() : blocks(message));
        if (message.role().isInstruction() && messages.isEmpty()) {
            system.addAll(blocks);
        } else if (message.role() == Role.USER || !blocks.isEmpty()) {
            // A model can end its turn with no content, and the protocol refuses to be sent such a turn.
            String role = message.role().isInstruction() ? "system" : Words.of(message.role());
            messages.add(message(role, received.isList() ? Value.list(blocks) : content(blocks)));
        }
    }

    private void endResults() {
        if (!results.isEmpty()) {
            messages.add(message("user", Value.list(results)));
            results.clear();
        }
    }

    private static void requireCarriedKeys(Message message) {
        message.toValue().fields().forEach((key, value) -> {
            boolean empty = value.isAbsent() || value.equals(Value.of("")) || value.equals(Value.list(List.of()));
            // The call that a result answers has the tool's name.
            boolean carried = CARRIED_KEYS.contains(key) || (key.equals("name") && message.role() == Role.TOOL);
            checkArgument(empty || carried, "the protocol has no place for its %s", Words.quote(key));
        });
    }

    /** The protocol refuses an empty text, even one that the model wrote. */
    static List<Value> withoutEmptyTexts(List<Value> blocks) {
        return blocks.stream()
                .filter(block -> !(block.get("type").text().equals("text")
                        && block.get("text").text().isEmpty()))
                .toList();
    }

    private List<Value> blocks(Message message) {
        return message.parts().stream()
                .filter(part ->
                        !(part instanceof Part.Reasoning && part.source().isMissing()))
                .map(this::block)
                .toList();
    }

    private Value block(Part part) {
        Value source = part.source();
        String type = source.get("type").text();
        if (part instanceof Part.Text text) {
            return type.equals("text") ? source : text(text.text());
        } else if (part instanceof Part.ToolCall call) {
            Value input = CallReader.parsedArguments(call);
            checkArgument(
                    !call.id().isEmpty() && !call.name().isEmpty(), "a tool call has no id, or names no function");
            checkArgument(input.isObject(), "the arguments of %s are not a JSON object", Words.quote(call.name()));
            return typed("tool_use")
                    .put("id", call.id())
                    .put("name", names.alias(call.name()))
                    .put("input", input)
                    .build();
        } else if (part instanceof Part.Media media) {
            return MediaBlocks.write(media, files);
        } else if (part instanceof Part.Reasoning) {
            checkArgument(source.get("signature").isText(), "its reasoning has no signature");
            return source;
        }
        checkArgument(OWN_BLOCKS.contains(type), "the protocol has no part of the type %s", Words.quote(type));
        return source;
    }

    private Value result(Message message) {
        Part.ToolResult result = message.parts(Part.ToolResult.class).get(0);
        checkArgument(!result.callId().isEmpty(), "it has no tool_call_id");
        boolean failed = result.failed() || message.source().get("is_error").isTrue();
        List<Value> items = result.content().items();
        Value content = !items.isEmpty()
                        && items.stream().allMatch(item -> item.get("type").isText() && PartReader.isKnown(item))
                ? content(blocks(Message.from(message("user", result.content()))))
                // The protocol refuses an error with no content.
                : Value.of(failed && result.text().isEmpty() ? "error" : result.text());
        return typed("tool_result")
                .put("tool_use_id", result.callId())
                .put("content", content)
                .put("is_error", failed ? Value.TRUE : Value.MISSING)
                .build();
    }

    private static Value text(String text) {
        return typed("text").put("text", text).build();
    }
}
