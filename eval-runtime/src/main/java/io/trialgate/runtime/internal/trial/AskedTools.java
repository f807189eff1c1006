package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import io.trialgate.domain.internal.invariant.Invariants;
import io.trialgate.domain.value.Value;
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
    private static final int MOST_UNKNOWN = 2000;

    private final Set<String> known;
    private final Map<String, ToolCall> first = new LinkedHashMap<>();

    /** A flood of made-up names cannot crowd out the {@code known} tools. */
    AskedTools(Set<String> known) {
        this.known = known;
    }

    synchronized void add(String name, Value arguments) {
        if (first.size() < MOST_UNKNOWN || known.contains(name)) {
            first.putIfAbsent(name, new ToolCall(name, arguments, Value.MISSING, false));
        }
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
