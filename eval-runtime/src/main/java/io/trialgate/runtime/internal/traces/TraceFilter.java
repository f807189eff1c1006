package io.trialgate.runtime.internal.traces;

import com.google.common.base.Ascii;
import io.trialgate.ports.TraceSpan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Selects traces. Each condition must be met by some span, and conditions of the same kind are alternatives. */
public final class TraceFilter {
    private final SortedMap<String, Predicate<TraceSpan>> conditions = new TreeMap<>();
    private final List<String> words = new ArrayList<>();
    private Instant since = Instant.MIN;
    private Instant until = Instant.MAX;

    public void since(Instant time) {
        since = time;
        words.add("since " + time);
    }

    public void until(Instant time) {
        until = time;
        words.add("before " + time);
    }

    public void service(String name) {
        allow("service", " " + name, span -> span.service().equals(name));
    }

    public void model(String name) {
        allow(
                "model",
                " " + name,
                span -> span.activity().kind() != TraceSpan.Kind.TOOL
                        && span.activity().names().contains(name));
    }

    public void trace(String id) {
        String lower = Ascii.toLowerCase(id);
        allow("trace", " " + lower, span -> span.trace().equals(lower));
    }

    /** The value may well name a person, so it is left out of the description. */
    public void attribute(String key, String value) {
        allow(
                "a value of " + key,
                "",
                span -> span.attributes().apply(key).oneOrMany().stream()
                        .anyMatch(each -> each.text().equals(value)));
    }

    public void errorsOnly() {
        allow("an error", "", TraceSpan::failed);
    }

    private void allow(String name, String shown, Predicate<TraceSpan> condition) {
        conditions.merge(name, condition, Predicate::or);
        words.add(name + shown);
    }

    List<String> metBy(TraceSpan span) {
        return conditions.entrySet().stream()
                .filter(each -> each.getValue().test(span))
                .map(Map.Entry::getKey)
                .toList();
    }

    boolean accepts(Trace trace) {
        Instant start = trace.start();
        return !start.isBefore(since)
                && start.isBefore(until)
                && trace.allSpans()
                                .flatMap(span -> span.conditionsMet().stream())
                                .distinct()
                                .count()
                        == conditions.size();
    }

    String describe() {
        return words.isEmpty() ? "" : " (" + String.join(", ", words) + ")";
    }
}
