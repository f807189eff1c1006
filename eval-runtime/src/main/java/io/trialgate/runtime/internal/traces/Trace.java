package io.trialgate.runtime.internal.traces;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TraceSpan.Kind;
import io.trialgate.support.bulk.DiskGrouper;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The spans of one trace, and what a case takes from them. */
final class Trace {
    private static final int MAX_BYTES = 16 << 20;

    /** Of spans that start together, the one that ends last is around the others. */
    private static final Comparator<StoredSpan> BY_START = Comparator.comparingLong(StoredSpan::start)
            .thenComparing(Comparator.comparingLong(StoredSpan::end).reversed())
            .thenComparing(StoredSpan::id);

    private final Map<String, StoredSpan> spans = new HashMap<>();
    private final Set<StoredSpan> events = new LinkedHashSet<>();
    private boolean tooLarge;

    /** A span that was exported twice is taken once. Reading stops at the size limit. */
    Trace(Iterable<DiskGrouper.Row> rows) {
        long size = 0;
        for (DiskGrouper.Row row : rows) {
            size += row.size();
            if (size > MAX_BYTES) {
                tooLarge = true;
                return;
            }
            StoredSpan span = StoredSpan.unpack(row.read());
            if (span.kind() == Kind.EVENT) {
                events.add(span);
            } else {
                spans.merge(
                        span.id(),
                        span,
                        (one, other) -> other.input().size() > one.input().size() ? other : one);
            }
        }
    }

    boolean isTooLarge() {
        return tooLarge;
    }

    Stream<StoredSpan> allSpans() {
        return Stream.concat(spans.values().stream(), events.stream());
    }

    private StoredSpan first() {
        return allSpans().min(BY_START).orElseThrow();
    }

    String id() {
        return first().trace();
    }

    Instant start() {
        return Instant.EPOCH.plusNanos(first().start());
    }

    /** The first conversation sent, up to the last user message. A lone message is its text. Missing if there is none. */
    Value input() {
        StoredSpan asked = firstAsked().orElse(null);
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

    private Optional<StoredSpan> firstAsked() {
        return allSpans().filter(span -> !questions(span).isEmpty()).min(BY_START);
    }

    private static List<Message> questions(StoredSpan span) {
        return span.input().stream()
                .filter(message -> message.role() == Role.USER)
                .toList();
    }

    /** The last reply; missing if that answers a later question of the same conversation than {@link #input} holds. */
    Value output() {
        List<Message> first = firstAsked().map(Trace::questions).orElse(List.of());
        return allSpans()
                .filter(span -> !span.output().isEmpty())
                .max(Comparator.comparingLong(StoredSpan::end).thenComparing(BY_START.reversed()))
                .filter(span -> first.isEmpty()
                        || questions(span).size() <= first.size()
                        || !questions(span).subList(0, first.size()).equals(first))
                .map(span -> Value.of(span.output()))
                .orElse(Value.MISSING);
    }

    /**
     * The calls that the agent made, in order. Tools' spans are preferred, as they say which calls failed; the messages that a model
     * was sent serve where they have more results.
     */
    List<ToolCall> toolCalls() {
        Map<String, Optional<StoredSpan>> known = new HashMap<>();
        Map<String, ToolCall> byOutermost = new LinkedHashMap<>();
        List<ToolCall> inMessages = List.of();
        for (StoredSpan span : spans.values().stream()
                .filter(each -> !each.toolCalls().isEmpty())
                .sorted(BY_START)
                .toList()) {
            StoredSpan outer = outermostTool(span, known).orElse(null);
            if (outer == null) {
                inMessages = complete(span.toolCalls()) > complete(inMessages) ? span.toolCalls() : inMessages;
            } else if (span.kind() == Kind.TOOL && span.name().equals(outer.name())) {
                // Layers of instrumentation report one call, and other calls within it are the tool's own.
                byOutermost.merge(
                        outer.id(),
                        span.toolCalls().get(0),
                        (first, next) -> isComplete(next) && !isComplete(first) ? next : first);
            }
        }
        List<ToolCall> inSpans = List.copyOf(byOutermost.values());
        return complete(inMessages) > complete(inSpans) ? inMessages : inSpans;
    }

    /** The outermost tool's span that is this one or is around it. {@code known} remembers each span's, and ends a cycle. */
    private Optional<StoredSpan> outermostTool(StoredSpan span, Map<String, Optional<StoredSpan>> known) {
        Deque<StoredSpan> inward = new ArrayDeque<>();
        StoredSpan at = span;
        while (at != null && known.putIfAbsent(at.id(), Optional.empty()) == null) {
            inward.push(at);
            at = spans.get(at.parent());
        }
        Optional<StoredSpan> outer = at == null ? Optional.empty() : known.getOrDefault(at.id(), Optional.empty());
        for (StoredSpan each : inward) {
            outer = outer.or(() -> Optional.of(each).filter(tool -> tool.kind() == Kind.TOOL));
            known.put(each.id(), outer);
        }
        return outer;
    }

    private static long complete(List<ToolCall> calls) {
        return calls.stream().filter(Trace::isComplete).count();
    }

    private static boolean isComplete(ToolCall call) {
        return !call.arguments().isMissing() && !call.result().isMissing();
    }

    Value metadata() {
        List<StoredSpan> calls = innermost(span -> span.kind() == Kind.MODEL, Kind.TOOL);
        List<StoredSpan> billed = innermost(
                span -> span.kind() == Kind.MODEL && !span.usage().fields().isEmpty(), Kind.TOOL);
        if (billed.isEmpty()) {
            billed = innermost(span -> !span.usage().fields().isEmpty(), Kind.EVENT);
        }
        List<String> tools = spans.values().stream()
                .filter(span -> span.kind() == Kind.TOOL)
                .sorted(BY_START)
                .map(StoredSpan::name)
                .distinct()
                .toList();
        return Value.object()
                .put(
                        "time",
                        first().start() == 0
                                ? null
                                : Instant.ofEpochSecond(start().getEpochSecond())
                                        .toString())
                .put("service", earliest(span -> span.kind() == Kind.MODEL ? span.service() : ""))
                .put("model", earliest(span -> span.kind() == Kind.MODEL ? span.name() : ""))
                .put("model_calls", calls.isEmpty() ? Value.MISSING : Value.of(calls.size()))
                .put("input_tokens", total(billed, "input_tokens"))
                .put("output_tokens", total(billed, "output_tokens"))
                .put("tools", tools.isEmpty() ? Value.MISSING : Value.from(tools))
                .put("error", allSpans().anyMatch(StoredSpan::failed) ? Value.TRUE : Value.MISSING)
                .build();
    }

    private @Nullable String earliest(Function<StoredSpan, String> part) {
        return allSpans()
                .filter(span -> !part.apply(span).isEmpty())
                .min(BY_START)
                .map(part)
                .orElse(null);
    }

    /** Keeps only the innermost spans, since layers of instrumentation each report the same call. The search for enclosing spans stops at a span of the kind {@code boundary}. */
    private List<StoredSpan> innermost(Predicate<StoredSpan> wanted, Kind boundary) {
        List<StoredSpan> all = spans.values().stream().filter(wanted).toList();
        Set<String> enclosing = new HashSet<>();
        for (StoredSpan span : all) {
            StoredSpan outer = spans.get(span.parent());
            while (outer != null && outer.kind() != boundary && enclosing.add(outer.id())) {
                outer = spans.get(outer.parent());
            }
        }
        return all.stream().filter(span -> !enclosing.contains(span.id())).toList();
    }

    private static Value total(List<StoredSpan> spans, String key) {
        return spans.stream()
                .map(span -> span.usage().get(key))
                .filter(Value::isNumber)
                .reduce((sum, count) -> Value.of(sum.number().add(count.number())))
                .orElse(Value.MISSING);
    }
}
