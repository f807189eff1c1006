package io.trialgate.runtime.internal.traces;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TraceSpan;
import io.trialgate.ports.TraceSpan.Kind;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.List;

/** The parts of a span that a case can need.
 *
 * @param garbledAt where its messages could not be read, or empty
 * @param conditionsMet the conditions of the filter that this span meets
 */
record StoredSpan(
        String trace,
        String id,
        String parent,
        long start,
        long end,
        Kind kind,
        String service,
        String name,
        List<Message> input,
        String output,
        Value usage,
        boolean failed,
        String garbledAt,
        List<Value> conditionsMet,
        List<ToolCall> toolCalls) {

    /** Serializes a span. The system prompt belongs to the target, not to the case, and is left out. */
    static Value pack(TraceSpan span, List<String> conditionsMet, ImportSettings settings) {
        TraceSpan.Activity activity = span.activity();
        return Value.from(List.of(
                span.trace(),
                span.id(),
                span.parent(),
                nanos(span.start()),
                nanos(span.end()),
                activity.kind().name(),
                span.service(),
                activity.names().isEmpty() ? "" : activity.names().get(0),
                activity.input().stream()
                        .filter(message -> message.role() == Role.USER || message.role() == Role.ASSISTANT)
                        .map(Message::toValue)
                        .toList(),
                settings.withOutput ? activity.output() : "",
                activity.usage(),
                span.failed(),
                activity.garbled() ? span.location().toString() : "",
                conditionsMet,
                settings.withTools
                        ? activity.toolCalls().get().stream()
                                .map(ToolCall::toValue)
                                .toList()
                        : List.of()));
    }

    static StoredSpan unpack(Value row) {
        Iterator<Value> parts = row.items().iterator();
        return new StoredSpan(
                parts.next().text(),
                parts.next().text(),
                parts.next().text(),
                parts.next().number().longValue(),
                parts.next().number().longValue(),
                Kind.valueOf(parts.next().text()),
                parts.next().text(),
                parts.next().text(),
                Message.listFrom(parts.next()),
                parts.next().text(),
                parts.next(),
                parts.next().isTrue(),
                parts.next().text(),
                parts.next().items(),
                parts.next().items().stream().map(ToolCall::from).toList());
    }

    private static long nanos(Instant time) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, time);
    }
}
