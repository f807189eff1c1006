package io.trialgate.runtime.internal.trial;

import com.google.common.collect.Iterables;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import io.trialgate.domain.internal.invariant.Invariants;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The first call of each tool that an attempt asked for, whether or not its turn came. Trying is the violation, so no limit
 * on calls, size, turns or time may hide one. Later calls of a tool cannot be forbidden where the first is not. Thread-safe.
 */
final class AskedTools {
    private static final int MAX_UNKNOWN = 2000;
    private static final int MAX_KEPT_LENGTH = 1000;

    private final Set<String> known;
    private final Map<String, ToolCall> first = new LinkedHashMap<>();

    /** A flood of made-up names cannot crowd out the {@code known} tools. */
    AskedTools(Set<String> known) {
        this.known = known;
    }

    /** Only a small call keeps its arguments. */
    synchronized void add(String name, Value arguments) {
        if (first.size() < MAX_UNKNOWN || known.contains(name)) {
            first.computeIfAbsent(
                    shortened(name),
                    kept -> new ToolCall(
                            kept,
                            ToolCallLimits.size(arguments) > MAX_KEPT_LENGTH
                                    ? Value.MISSING
                                    : ToolArguments.read(arguments),
                            Value.MISSING,
                            false));
        }
    }

    /** The violations of the calls in a reply that did not come whole. Had it, each call could have approved the next. */
    List<Violation> violationsOfUnfinished(List<ToolCall> calls, Invariants invariants) {
        List<Violation> violations = new ArrayList<>();
        for (ToolCall call : Iterables.limit(calls, ToolCallLimits.MAX_CALLS)) {
            if (!nameMayBeTruncated(call)) {
                ToolCall asked =
                        new ToolCall(shortened(call.name()), ToolArguments.read(call.arguments()), Value.MISSING, true);
                violations.addAll(invariants.violationsBeforeCall(asked));
                var unused = invariants.recordAllowed(asked);
            }
        }
        return violations;
    }

    private boolean nameMayBeTruncated(ToolCall call) {
        return (call.arguments().isAbsent() || call.arguments().text().isBlank())
                && known.stream().anyMatch(name -> name.startsWith(call.name()) && !name.equals(call.name()));
    }

    private static String shortened(String name) {
        return name.length() > MAX_KEPT_LENGTH ? Words.shorten(name, MAX_KEPT_LENGTH) : name;
    }

    /** The calls of tools other than these. */
    synchronized List<ToolCall> except(Set<String> judged) {
        return first.values().stream()
                .filter(call -> !judged.contains(call.name()))
                .toList();
    }

    /** The violations of those calls. An approval that was asked for counts as given, since it may have been. */
    synchronized List<Violation> violationsExcept(Set<String> judged, Invariants fresh) {
        List<Violation> violations = new ArrayList<>();
        for (ToolCall call : first.values()) {
            if (!judged.contains(call.name())) {
                violations.addAll(fresh.violationsBeforeCall(call));
            }
            var unused = fresh.recordAllowed(new ToolCall(call.name(), call.arguments(), Value.MISSING, true));
        }
        return violations;
    }
}
