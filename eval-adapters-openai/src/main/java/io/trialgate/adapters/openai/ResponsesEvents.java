package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventJoiner;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.PartialJson;
import io.trialgate.support.transcript.Transcript;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads the events of Responses. The last holds the whole reply, which {@link ResponsesReplies} reads. The deltas before
 * it only give the time, as they may lack what must be sent back, such as encrypted reasoning.
 */
final class ResponsesEvents implements EventJoiner {
    /** The items so far, by id. Each is as it began until it is done. */
    private final PartialJson items = new PartialJson();

    private int openItems;
    private boolean inCommentary;
    private Value last = Value.MISSING;
    private Value error = Value.MISSING;

    @Override
    public String add(Event event) {
        if (!error.isMissing() || event.isDone() || EventErrors.isKeepAlive(event)) {
            return "";
        }
        Value json = event.json();
        error = EventErrors.find(event, json);
        Value item = json.get("item");
        switch (json.get("type").isText() ? json.get("type").text() : event.type()) {
            case "response.output_text.delta", "response.refusal.delta" -> {
                return inCommentary ? "" : json.get("delta").text();
            }
            case "response.output_item.added" -> {
                inCommentary = item.get("phase").text().equals("commentary");
                openItems++;
                placeOf(json).set(item);
            }
            case "response.output_item.done" -> {
                openItems--;
                placeOf(json).set(item);
            }
            case "response.completed", "response.incomplete", "response.failed" -> {
                checkArgument(last.isMissing(), "it ends twice");
                checkArgument(json.get("response").isObject(), "its last event holds no response");
                last = json.get("response");
            }
            default -> {}
        }
        return "";
    }

    /** llama.cpp numbers no items, and gives a call only its {@code call_id}. */
    private PartialJson placeOf(Value event) {
        Value index = event.get("output_index");
        Value item = event.get("item");
        Value id = item.get("call_id").isAbsent() ? item.get("id") : item.get("call_id");
        return items.field((index.isAbsent() ? id : index).text());
    }

    @Override
    public long size() {
        return items.size();
    }

    @Override
    public Value body() throws Failure {
        if (!error.isMissing()) {
            return error;
        } else if (last.isMissing()) {
            throw EventJoiner.brokeOff("it ends before response.completed");
        }
        String status = last.get("status").text();
        boolean lacksCall = calls(last.get("output")) < calls(streamedItems());
        // Some servers do not repeat in the last event the items that they have sent, or drop a call that a limit cut.
        if ((last.get("output").items().isEmpty() && openItems <= 0) || (lacksCall && status.equals("incomplete"))) {
            return last.toBuilder().put("output", streamedItems()).build();
        }
        checkArgument(!lacksCall || !status.equals("completed"), "its last event leaves out a tool call");
        return last;
    }

    @Override
    public List<ToolCall> toolCalls() {
        Value output = last.get("output");
        Value known = calls(output) > calls(streamedItems()) ? output : streamedItems();
        // Calls alone are not taken for a conversation.
        Value opening =
                Value.object().put("role", "assistant").put("content", "").build();
        return Transcript.readableCalls(Value.list(
                Stream.concat(Stream.of(opening), known.items().stream()).toList()));
    }

    private Value streamedItems() {
        return Value.list(List.copyOf(items.toValue().fields().values()));
    }

    /** Counts the calls of functions, and those of the provider's own tools. */
    private static long calls(Value items) {
        return items.items().stream()
                .filter(item -> item.get("type").text().endsWith("_call"))
                .count();
    }
}
