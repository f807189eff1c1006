package io.trialgate.adapters.gemini;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventJoiner;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.PartialJson;
import io.trialgate.support.transcript.StopReason;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins the chunks of a stream, each of which has the form of a reply, into one reply. */
final class GeminiEventJoiner implements EventJoiner {
    private static final Set<String> KEYS_OF_TEXT = Set.of("text", "thought");

    private final PartialJson body = new PartialJson();
    private Value error = Value.MISSING;
    private boolean ended;

    /** The text that the next piece continues, if the last part was unsigned text; and whether that is a thought. */
    private @Nullable PartialJson openText;

    private Value openThought = Value.MISSING;

    @Override
    public String add(Event event) {
        if (event.isDone() || !error.isMissing()) {
            return "";
        }
        Value chunk = event.json();
        checkArgument(chunk.isObject(), "an event is no JSON object");
        if (!chunk.get("error").isAbsent()) {
            error = chunk;
            return "";
        }
        replace(body, "modelVersion", chunk.get("modelVersion"));
        // Each count is the total so far.
        chunk.get("usageMetadata").fields().forEach((key, count) -> replace(body.field("usageMetadata"), key, count));
        if (!chunk.at("/promptFeedback/blockReason").isAbsent()) {
            replace(body, "promptFeedback", chunk.get("promptFeedback"));
            ended = true;
        }
        Value candidate = ReplyReader.candidate(chunk);
        return candidate.isAbsent() ? "" : addCandidate(candidate);
    }

    private String addCandidate(Value chunk) {
        checkArgument(
                chunk.get("index").isAbsent() || chunk.get("index").equals(Value.of(0)), "it has a second candidate");
        StringBuilder answer = new StringBuilder();
        for (Value part : ReplyReader.parts(chunk)) {
            addPart(part);
            answer.append(
                    part.get("text").isText() && !part.get("thought").isTrue()
                            ? part.get("text").text()
                            : "");
        }
        addMetadata(chunk, "groundingMetadata");
        addMetadata(chunk, "urlContextMetadata");
        Value reason = chunk.get("finishReason");
        if (!reason.isAbsent() && !reason.text().matches("|FINISH_REASON_UNSPECIFIED")) {
            ended = true;
            PartialJson kept = candidate().field("finishReason");
            kept.set(StopReason.worse(kept.toValue(), reason));
        }
        return answer.toString();
    }

    /** A part with a signature must go back as it came, so only unsigned pieces of text are joined. */
    private void addPart(Value part) {
        Value text = part.get("text");
        boolean plain = text.isText() && KEYS_OF_TEXT.containsAll(part.fields().keySet());
        if (ReplyReader.saysNothing(part)) {
            return;
        }
        ended = false;
        if (plain && openText != null && openThought.equals(part.get("thought"))) {
            openText.append(text.text());
        } else {
            PartialJson added = candidate().field("content").field("parts").nextItem();
            added.set(part);
            openText = plain ? added.field("text") : null;
            openThought = part.get("thought");
        }
    }

    private void addMetadata(Value chunk, String name) {
        chunk.get(name).fields().forEach((key, value) -> {
            PartialJson metadata = candidate().field(name);
            if (value.isList()) {
                value.items().forEach(item -> metadata.field(key).nextItem().set(item));
            } else {
                replace(metadata, key, value);
            }
        });
    }

    private PartialJson candidate() {
        return body.field("candidates").item(0);
    }

    private static void replace(PartialJson object, String key, Value value) {
        if (!value.isAbsent()) {
            object.field(key).set(value);
        }
    }

    @Override
    public long size() {
        return body.size();
    }

    @Override
    public Value body() throws Failure {
        if (!error.isMissing()) {
            return error;
        } else if (!ended) {
            throw EventJoiner.brokeOff("its last chunk has no finishReason");
        }
        return body.toValue();
    }

    @Override
    public List<ToolCall> toolCalls() {
        return ReplyReader.calls(body.toValue());
    }
}
