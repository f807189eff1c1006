package io.trialgate.adapters.anthropic;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.provider.ToolNames;
import io.trialgate.support.transcript.StopReason;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the reply to one request, which comes as several bodies if the server pauses. For one thread. */
final class ReplyReader {
    private static final String PAUSED = "pause_turn";
    /** Work that the provider did itself, with no effect outside it. Any other block could have effects that nothing checks. */
    private static final Pattern PROVIDER_WORK = Pattern.compile("server_tool_use|container_upload"
            + "|(web_search|web_fetch|(bash_|text_editor_)?code_execution|tool_search)_tool_result");

    private final Model.Request request;
    private final ToolNames names;
    private final List<Value> blocks = new ArrayList<>();
    private @Nullable Usage usage;
    private Value last = Value.MISSING;

    ReplyReader(Model.Request request, ToolNames names) {
        this.request = request;
        this.names = names;
    }

    /**
     * Takes the next body, and returns the reply so far.
     *
     * @throws IllegalArgumentException if the body is garbled, so that asking again may help
     */
    Model.Reply read(Value body) throws Failure {
        boolean first = last.isMissing();
        last = body;
        blocks.addAll(body.get("content").items());
        checkArgument(body.get("content").isList(), "it has no content");
        StopReason reason = stopReason(body.get("stop_reason"));
        // A model that has done its work with tools may have nothing to add.
        checkArgument(!blocks.isEmpty() || !reason.isComplete() || followsTool(), "it has no content");

        ReplyBuilder builder = new ReplyBuilder(request.messages().size());
        List<Value> items = new ArrayList<>();
        boolean inText = false;
        for (Value block : blocks) {
            // A citation splits a text into blocks in the middle of a sentence, so only other blocks part two texts.
            if (isText(block) && !inText) {
                builder.startMessage();
            }
            inText = isText(block);
            items.add(add(block, builder, reason));
        }
        Model.Reply reply = names.inReply(builder.reply(
                Value.object().put(Message.PROVIDER_ITEMS, Value.list(items)),
                reason,
                body.get("usage"),
                body.get("model")));
        Usage latest = reply.usage();
        usage = first ? latest : usage == null || latest == null ? null : usage.plus(latest);
        return new Model.Reply(reply.message(), reply.finish(), usage, reply.revision());
    }

    boolean isPaused() {
        return last.get("stop_reason").text().equals(PAUSED);
    }

    /** The request that lets a paused reply go on, in the same container if it runs code. */
    Value continuationOf(Value sent) {
        List<Value> messages = new ArrayList<>(sent.get("messages").items());
        messages.add(MessageWriter.message("assistant", Value.list(MessageWriter.withoutEmptyTexts(blocks))));
        Value container = last.at("/container/id");
        return sent.toBuilder()
                .put("messages", Value.list(messages))
                .put(
                        "container",
                        sent.get("container").isObject()
                                ? sent.get("container").toBuilder()
                                        .put("id", container)
                                        .build()
                                : container)
                .build();
    }

    /** Every call in the bodies so far, under the eval's names, even in one that could not be read. */
    List<ToolCall> toolCalls() {
        return names.inCalls(callsIn(blocks));
    }

    /** The calls among these blocks, whoever was to carry them out. */
    static List<ToolCall> callsIn(List<Value> blocks) {
        return blocks.stream()
                .filter(block -> block.get("type").text().endsWith("tool_use")
                        && block.get("name").isText())
                .map(block -> new ToolCall(
                        block.get("name").text(),
                        block.get("input").isAbsent() ? Value.object().build() : block.get("input"),
                        Value.MISSING,
                        !block.get("type").text().equals("tool_use")))
                .toList();
    }

    private boolean followsTool() {
        List<Message> messages = request.messages();
        return !messages.isEmpty() && messages.get(messages.size() - 1).role() == Role.TOOL;
    }

    private static StopReason stopReason(Value stated) throws Failure {
        checkArgument(!stated.isAbsent() && !stated.text().isBlank(), "it has no stop_reason");
        return switch (stated.text()) {
            case "end_turn", "stop_sequence" -> StopReason.ANSWERED;
            case "tool_use" -> StopReason.CALLED_TOOLS;
            case "max_tokens", PAUSED -> StopReason.TOKEN_LIMIT;
            case "model_context_window_exceeded" -> StopReason.CONTEXT_FULL;
            // It is the provider's filter that refuses. A model that declines says so in an ordinary answer.
            case "refusal" -> StopReason.FILTERED;
            case "schema_enforcement_failed" ->
                throw Failure.target("the model's reply did not follow the schema of its output or of a strict tool");
            default -> throw ReplyBuilder.unknown("stop_reason", stated.text());
        };
    }

    private static boolean isText(Value block) {
        return block.get("type").text().equals("text");
    }

    /** Returns the block as it is to be sent back. */
    private static Value add(Value block, ReplyBuilder builder, StopReason reason) throws Failure {
        checkArgument(block.get("type").isText(), "a block of its content has no type");
        String type = block.get("type").text();
        switch (type) {
            case "text" -> {
                checkArgument(block.get("text").isText(), "a text block has no text");
                builder.addContent(block.get("text"));
            }
            case "thinking", "redacted_thinking" ->
                builder.addReasoning(block.get("thinking").text());
            case "tool_use" -> {
                checkArgument(
                        block.get("input").isObject() || !reason.isComplete(),
                        "the input of a tool call is not a JSON object");
                Value function = Value.object()
                        .put("name", block.get("name"))
                        .put("arguments", block.get("input"))
                        .build();
                Value call = builder.call(Value.object()
                        .put("id", block.get("id"))
                        .put("function", function)
                        .build());
                return block.toBuilder().put("id", call.get("id")).build();
            }
            default -> {
                if (!PROVIDER_WORK.matcher(type).matches()) {
                    throw ReplyBuilder.unknown("block", type);
                }
            }
        }
        return block;
    }
}
