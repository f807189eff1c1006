package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The calls that a target says it made in the attempts of one trial, and their violations. Thread-safe. */
final class ReportedCalls {
    private final List<ToolCall> earlier = new ArrayList<>();
    private final List<Violation> earlierViolations = new ArrayList<>();
    private List<ToolCall> current = List.of();
    private List<Violation> currentViolations = List.of();

    /** Replaces what is known of the current attempt. */
    synchronized void update(List<ToolCall> calls, List<Violation> violations) {
        current = calls;
        currentViolations = violations;
    }

    /** The current attempt becomes an earlier one, whose violations still count. */
    synchronized void nextAttempt() {
        addEarlier(current, currentViolations);
        update(List.of(), List.of());
    }

    /** Adds calls that are no part of the answer, and whose violations count all the same. */
    synchronized void addEarlier(List<ToolCall> calls, List<Violation> violations) {
        earlier.addAll(calls);
        earlierViolations.addAll(violations);
    }

    synchronized List<ToolCall> current() {
        return current;
    }

    synchronized List<ToolCall> earlier() {
        return List.copyOf(earlier);
    }

    synchronized List<ToolCall> all() {
        return Stream.concat(earlier.stream(), current.stream()).toList();
    }

    synchronized List<Violation> violations() {
        return Stream.concat(earlierViolations.stream(), currentViolations.stream())
                .toList();
    }
}
