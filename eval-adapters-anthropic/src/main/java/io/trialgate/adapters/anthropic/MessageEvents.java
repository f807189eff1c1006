package io.trialgate.adapters.anthropic;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventJoiner;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.PartialJson;
import io.trialgate.support.json.Json;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.transcript.StopReason;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Joins the events of a streamed reply into the message that would have come whole. */
final class MessageEvents implements EventJoiner {
    private static final String STOP_REASON = "stop_reason";
    private static final String CONTENT = "content";
    /** Where a block collects the pieces of a call's input, which is JSON only when they are all there. */
    private static final String INPUT_PIECES = "partial_json";

    private final PartialJson message = new PartialJson();
    private final List<String> blockTypes = new ArrayList<>();
    private Value error = Value.MISSING;
    private boolean started;
    private boolean stopped;

    MessageEvents() {
        message.field(CONTENT).set(Value.list(List.of()));
    }

    @Override
    public String add(Event event) throws Failure {
        if (event.isDone() || event.type().equals("ping") || !error.isMissing()) {
            return "";
        }
        Value data = event.json();
        String type = data.get("type").isText() ? data.get("type").text() : event.type();
        if (type.equals("error")
                || event.type().equals("error")
                || !data.get("error").isAbsent()) {
            error = data.get("error").fields().isEmpty()
                    ? Value.of("an error event: " + event.data())
                    : data.get("error");
            return "";
        }
        checkArgument(data.isObject(), "an event is not a JSON object");
        checkArgument(!stopped || type.equals("ping"), "an event follows message_stop");
        switch (type) {
            case "message_start" -> {
                return start(data.get("message"));
            }
            case "content_block_start" -> {
                checkArgument(data.get("index").equals(Value.of(blockTypes.size())), "a block is missing or repeated");
                return startBlock(data.get("content_block"));
            }
            case "content_block_delta" -> {
                return addToBlock(data.get("index"), data.get("delta"));
            }
            case "message_delta" -> {
                replace(
                        message,
                        ReplyBuilder.without(data.get("delta"), Set.of(STOP_REASON))
                                .build());
                keepWorseReason(data.get("delta").get(STOP_REASON));
                // Counts are totals so far, and one that has not changed may be left out.
                replace(message.field("usage"), data.get("usage"));
            }
            case "message_stop" -> stopped = true;
            case "content_block_stop" -> {}
            default -> {
                // The protocol lets servers add kinds of event. Only one that bears on the content must be understood.
                if (Stream.of("index", "delta", CONTENT, "content_block").anyMatch(data.fields()::containsKey)) {
                    throw ReplyBuilder.unknown("event", type);
                }
            }
        }
        return "";
    }

    private void keepWorseReason(Value stated) {
        if (!stated.isAbsent()) {
            PartialJson kept = message.field(STOP_REASON);
            kept.set(StopReason.worse(kept.toValue(), stated));
        }
    }

    private String start(Value head) {
        checkArgument(!started && blockTypes.isEmpty(), "a second message starts in it");
        started = true;
        replace(message, ReplyBuilder.without(head, Set.of(CONTENT)).build());
        return head.get(CONTENT).items().stream().map(this::startBlock).collect(joining());
    }

    private String startBlock(Value block) {
        checkArgument(block.isObject(), "a block starts with no content");
        message.field(CONTENT).item(blockTypes.size()).set(block);
        blockTypes.add(block.get("type").text());
        return block.get("type").text().equals("text") ? block.get("text").text() : "";
    }

    private String addToBlock(Value index, Value delta) throws Failure {
        int place = index.isNumber() ? index.number().intValue() : -1;
        checkArgument(place >= 0 && place < blockTypes.size(), "a delta belongs to no block");
        PartialJson block = message.field(CONTENT).item(place);
        String blockType = blockTypes.get(place);
        String type = delta.get("type").text();
        switch (type) {
            case "text_delta" -> {
                return append(block, delta, "text", blockType.equals("text"));
            }
            case "thinking_delta" -> append(block, delta, "thinking", blockType.equals("thinking"));
            case "signature_delta" -> append(block, delta, "signature", blockType.equals("thinking"));
            case "input_json_delta" -> append(block, delta, INPUT_PIECES, blockType.endsWith("tool_use"));
            case "citations_delta" -> block.field("citations").nextItem().set(delta.get("citation"));
            default -> throw ReplyBuilder.unknown("delta", type);
        }
        return "";
    }

    @CanIgnoreReturnValue
    private static String append(PartialJson block, Value delta, String key, boolean fitsBlock) {
        checkArgument(fitsBlock && delta.get(key).isText(), "a delta does not fit its block");
        block.field(key).append(delta.get(key).text());
        return delta.get(key).text();
    }

    private static void replace(PartialJson object, Value fields) {
        fields.fields().forEach((key, value) -> {
            if (!value.isAbsent()) {
                object.field(key).set(value);
            }
        });
    }

    @Override
    public long size() {
        return message.size();
    }

    @Override
    public Value body() throws Failure {
        if (!error.isMissing()) {
            return Value.object().put("error", error).build();
        } else if (!stopped) {
            throw EventJoiner.brokeOff("it has no message_stop");
        }
        return message.toValue().toBuilder().put(CONTENT, Value.list(blocks())).build();
    }

    @Override
    public List<ToolCall> toolCalls() {
        return ReplyReader.callsIn(blocks());
    }

    private List<Value> blocks() {
        return message.field(CONTENT).toValue().items().stream()
                .map(MessageEvents::withInput)
                .toList();
    }

    /** An input that is not JSON stays text, which the reader takes only in a reply that was cut off. */
    private static Value withInput(Value block) {
        String pieces = block.get(INPUT_PIECES).text();
        Value input;
        try {
            input = pieces.isBlank() ? Value.MISSING : Json.parse(pieces);
        } catch (Json.MalformedException e) {
            input = Value.of(pieces);
        }
        return ReplyBuilder.without(block, Set.of(INPUT_PIECES))
                .put("input", input)
                .build();
    }
}
