package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventJoiner;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.PartialJson;
import io.trialgate.support.transcript.StopReason;
import java.util.List;

/** Joins the chunks of Chat Completions into the reply that {@link ChatReplies} reads, which is the first choice. */
final class ChatEvents implements EventJoiner {
    private static final List<String> REPLY_KEYS = List.of("model", "system_fingerprint", "usage");
    private static final String FINISH_REASON = "finish_reason";

    private final PartialJson body = new PartialJson();
    private final PartialJson choice = body.field("choices").item(0);
    private final ChatDeltaJoiner message = new ChatDeltaJoiner(choice.field("message"));
    private Value error = Value.MISSING;
    private boolean hadDelta;
    private boolean stopped;
    /** True if the message grew after a stop reason, as where every chunk has one. Only {@code [DONE]} then ends it. */
    private boolean wentOn;

    private boolean done;

    @Override
    public String add(Event event) {
        if (!error.isMissing() || EventErrors.isKeepAlive(event)) {
            return "";
        } else if (event.isDone()) {
            done = true;
            return "";
        }
        Value chunk = event.json();
        error = EventErrors.find(event, chunk);
        if (!error.isMissing()) {
            return "";
        }
        for (String key : REPLY_KEYS) {
            keep(body, key, chunk.get(key));
        }
        String text = "";
        for (Value each : chunk.get("choices").oneOrMany()) {
            if (each.get("index").isAbsent() || each.get("index").text().equals("0")) {
                text += addChoice(each);
            }
        }
        return text;
    }

    private String addChoice(Value piece) {
        long before = body.size();
        // Some servers send one whole message in place of the pieces, and others send it after them.
        hadDelta |= piece.get("delta").fields().entrySet().stream()
                .anyMatch(field -> !field.getKey().equals("role") && isGiven(field.getValue()));
        String text = message.add(piece.get(hadDelta || piece.get("message").isAbsent() ? "delta" : "message"));
        boolean grew = body.size() > before;
        checkArgument(!done || !grew, "it goes on after [DONE]");
        wentOn |= stopped && grew;
        stopped |= isGiven(piece.get(FINISH_REASON));
        keepWorseReason(FINISH_REASON, piece);
        keepWorseReason("native_finish_reason", piece);
        return text;
    }

    private void keepWorseReason(String key, Value piece) {
        if (isGiven(piece.get(key))) {
            choice.field(key).set(StopReason.worse(choice.field(key).toValue(), piece.get(key)));
        }
    }

    private static void keep(PartialJson object, String key, Value value) {
        if (isGiven(value)) {
            object.field(key).set(value);
        }
    }

    /** Chunks fill what they do not give with null or empty text. */
    static boolean isGiven(Value value) {
        return !value.isAbsent() && !(value.isText() && value.text().isEmpty());
    }

    @Override
    public long size() {
        return body.size();
    }

    @Override
    public Value body() throws Failure {
        if (!error.isMissing()) {
            return error;
        } else if (!stopped || (wentOn && !done)) {
            throw EventJoiner.brokeOff("it ends with no finish_reason");
        }
        message.finish();
        return body.toValue();
    }

    @Override
    public List<ToolCall> toolCalls() {
        return message.toolCalls();
    }
}
