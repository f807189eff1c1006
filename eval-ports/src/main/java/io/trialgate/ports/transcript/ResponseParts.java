package io.trialgate.ports.transcript;

import io.trialgate.domain.Response;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.BoundedPattern;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values that a row or a reply gives for a response. Those that it does not give are missing. */
public record ResponseParts(Value output, Value messages, Value retrieved, Value usage, Value details) {
    /**
     * Makes the response. The output defaults to the transcript's last assistant text, and an output that is a list of
     * chat messages is the transcript, or the end of it.
     *
     * @param toolError marks a tool result as failed
     * @throws IllegalArgumentException if the transcript or the usage is malformed, naming which
     */
    public Response assemble(@Nullable BoundedPattern toolError, @Nullable Duration latency) {
        Value said = given(output);
        Transcript transcript = null;
        if (output.isList() && Transcript.isChat(output)) {
            Transcript reply = part("output", () -> Transcript.read(wholeConversation(), toolError));
            said = Value.of(reply.lastAssistantText());
            transcript = reply;
        } else if (!messages.isAbsent()) {
            transcript = part("messages", () -> Transcript.read(messages, toolError));
            said = said.isMissing() ? Value.of(transcript.lastAssistantText()) : said;
        }
        return new Response(
                said,
                transcript == null ? Value.MISSING : transcript.messages(),
                transcript == null ? null : transcript.toolCalls(),
                given(retrieved),
                given(details),
                usage.isAbsent()
                        ? null
                        : part("usage", () -> Usages.read(usage)).orElse(null),
                latency);
    }

    private Value wholeConversation() {
        List<Value> all = new ArrayList<>((messages.isObject() ? messages.get("messages") : messages).oneOrMany());
        if (Collections.lastIndexOfSubList(all, output.items()) < 0) {
            all.addAll(output.items());
        }
        return Value.list(all);
    }

    private static Value given(Value value) {
        return value.isAbsent() ? Value.MISSING : value;
    }

    private static <T> T part(String name, Supplier<T> read) {
        try {
            return read.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }
}
