package io.trialgate.runtime.internal.traces;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TraceSpan.Kind;
import io.trialgate.support.bulk.DiskGrouper;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The spans of one trace, and what a case takes from them. */
final class Trace {
    private static final int MOST_BYTES = 16 << 20;

    /** Of spans that start together, the one that ends last is around the others. */
    private static final Comparator<Step> BY_START = Comparator.comparingLong(Step::start)
            .thenComparing(Comparator.comparingLong(Step::end).reversed())
            .thenComparing(Step::id);

    private final Map<String, Step> spans = new HashMap<>();
    private final Set<Step> events = new LinkedHashSet<>();
    private boolean tooLarge;

    /** A span that was exported twice is taken once. Reading stops at the size limit. */
    Trace(Iterable<DiskGrouper.Row> rows) {
        long size = 0;
        for (DiskGrouper.Row row : rows) {
            size += row.size();
            if (size > MOST_BYTES) {
                tooLarge = true;
                return;
            }
            Step step = Step.unpack(row.read());
            if (step.kind() == Kind.EVENT) {
                events.add(step);
            } else {
                spans.merge(
                        step.id(),
                        step,
                        (one, other) -> other.input().size() > one.input().size() ? other : one);
            }
        }
    }

    boolean isTooLarge() {
        return tooLarge;
    }

    Stream<Step> steps() {
        return Stream.concat(spans.values().stream(), events.stream());
    }

    private Step first() {
        return steps().min(BY_START).orElseThrow();
    }

    String id() {
        return first().trace();
    }

    Instant start() {
        return Instant.EPOCH.plusNanos(first().start());
    }

    /** The conversation as it first came in, up to the user's last message; that alone as text. Missing if there is none. */
    Value input() {
        Step asked = steps().filter(step -> step.input().stream().anyMatch(message -> message.role() == Role.USER))
                .min(BY_START)
                .orElse(null);
        if (asked == null) {
            return Value.MISSING;
        }
        List<Message> messages = asked.kind() == Kind.EVENT
                ? events.stream()
                        .filter(event -> event.parent().equals(asked.parent()))
                        .sorted(BY_START)
                        .flatMap(event -> event.input().stream())
                        .toList()
                : asked.input();
        int end = messages.size();
        while (messages.get(end - 1).role() != Role.USER) {
            end--;
        }
        return end == 1 ? Value.of(messages.get(0).text()) : Message.toValue(messages.subList(0, end));
    }

    /** The last reply. */
    Value output() {
        return steps().filter(step -> !step.output().isEmpty())
                .max(Comparator.comparingLong(Step::end).thenComparing(BY_START.reversed()))
                .map(step -> Value.of(step.output()))
                .orElse(Value.MISSING);
    }

    Value metadata() {
        List<Step> calls = innermost(step -> step.kind() == Kind.MODEL, Kind.TOOL);
        List<Step> billed = innermost(
                step -> step.kind() == Kind.MODEL && !step.usage().fields().isEmpty(), Kind.TOOL);
        if (billed.isEmpty()) {
            billed = innermost(step -> !step.usage().fields().isEmpty(), Kind.EVENT);
        }
        List<String> tools = spans.values().stream()
                .filter(step -> step.kind() == Kind.TOOL)
                .sorted(BY_START)
                .map(Step::name)
                .distinct()
                .toList();
        return Value.object()
                .put(
                        "time",
                        first().start() == 0
                                ? null
                                : Instant.ofEpochSecond(start().getEpochSecond())
                                        .toString())
                .put("service", earliest(step -> step.kind() == Kind.MODEL ? step.service() : ""))
                .put("model", earliest(step -> step.kind() == Kind.MODEL ? step.name() : ""))
                .put("model_calls", calls.isEmpty() ? Value.MISSING : Value.of(calls.size()))
                .put("input_tokens", total(billed, "input_tokens"))
                .put("output_tokens", total(billed, "output_tokens"))
                .put("tools", tools.isEmpty() ? Value.MISSING : Value.from(tools))
                .put("error", steps().anyMatch(Step::failed) ? Value.TRUE : Value.MISSING)
                .build();
    }

    private @Nullable String earliest(Function<Step, String> part) {
        return steps().filter(step -> !part.apply(step).isEmpty())
                .min(BY_START)
                .map(part)
                .orElse(null);
    }

    /**
     * Layers of instrumentation each report the same call, so only the innermost counts. What lies within a span of the
     * kind {@code apart} is no part of the call around that span.
     */
    private List<Step> innermost(Predicate<Step> wanted, Kind apart) {
        List<Step> all = spans.values().stream().filter(wanted).toList();
        Set<String> around = new HashSet<>();
        for (Step step : all) {
            Step outer = spans.get(step.parent());
            while (outer != null && outer.kind() != apart && around.add(outer.id())) {
                outer = spans.get(outer.parent());
            }
        }
        return all.stream().filter(step -> !around.contains(step.id())).toList();
    }

    private static Value total(List<Step> steps, String key) {
        return steps.stream()
                .map(step -> step.usage().get(key))
                .filter(Value::isNumber)
                .reduce((sum, count) -> Value.of(sum.number().add(count.number())))
                .orElse(Value.MISSING);
    }
}
