package io.trialgate.ports;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One step of a production trace.
 *
 * @param trace the trace's id in lower-case hex. It is written into cases unredacted
 * @param parent the id of the span around this one, or empty
 * @param service empty if unknown
 * @param attributes finds an attribute of the span or its resource, for filters; missing if there is none
 */
public record TraceSpan(
        Location location,
        String trace,
        String id,
        String parent,
        Instant start,
        Instant end,
        String service,
        boolean failed,
        Function<String, Value> attributes,
        Activity activity) {

    /** What a span stands for. */
    public enum Kind {
        MODEL,
        TOOL,
        AGENT,
        /** Messages that were logged apart from their span, which is the parent. */
        EVENT,
        OTHER
    }

    /**
     * What a span says of the application's work.
     *
     * @param names the tool's name; or the model's as it was asked for, and then as it answered
     * @param input the messages sent, with their text alone
     * @param output the text of the reply, or empty
     * @param usage {@code input_tokens} and {@code output_tokens}, where they were reported
     * @param garbled whether it has messages that could not be read, as when an exporter cut them short
     * @param toolCalls a tool's own call; or, for a model, those that it was shown since the user last spoke. Arguments and
     *     results that were not recorded are missing. It is asked only by an import that keeps them
     */
    public record Activity(
            Kind kind,
            List<String> names,
            List<Message> input,
            String output,
            Value usage,
            boolean garbled,
            Supplier<List<ToolCall>> toolCalls) {
        /** An activity that shows no tool call. */
        public Activity(
                Kind kind, List<String> names, List<Message> input, String output, Value usage, boolean garbled) {
            this(kind, names, input, output, usage, garbled, List::of);
        }
    }
}
