package io.trialgate.pages;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the calls behind violations. A stored violation names its call only by a signature, which several calls may
 * share. If more calls fit than there are violations, each is marked as possible.
 */
final class ViolatingCalls {
    private static final int LONGEST_SIGNATURE = 500;

    private final List<ToolCall> calls;
    private final ListMultimap<String, Integer> bySignature = ArrayListMultimap.create();
    private final SetMultimap<Integer, String> remarks = LinkedHashMultimap.create();
    private final int[] numbers;

    ViolatingCalls(List<Violation> violations, List<ToolCall> calls) {
        this.calls = calls;
        this.numbers = new int[violations.size()];
        for (int i = 0; i < calls.size() && !violations.isEmpty(); i++) {
            bySignature.put(calls.get(i).signature(), i);
        }
        Map<Violation, List<Integer>> alike = new LinkedHashMap<>();
        for (int i = 0; i < violations.size(); i++) {
            alike.computeIfAbsent(violations.get(i), unused -> new ArrayList<>())
                    .add(i);
        }
        alike.forEach(this::mark);
    }

    /** The number, from 1, of the call behind the violation at this place; 0 if none is known. */
    int callOf(int violation) {
        return numbers[violation];
    }

    /** What the call at this place violated, in words; empty if nothing. */
    String remark(int call) {
        return String.join("; ", remarks.get(call));
    }

    private void mark(Violation violation, List<Integer> places) {
        List<Integer> fitting = fitting(violation.code(), named(violation.detail()));
        String what = fitting.size() > places.size() ? "Possibly the violation: " : "Violation: ";
        fitting.forEach(call -> remarks.put(call, what + violation.code().replace('_', ' ')));
        for (int i = 0; i < Math.min(places.size(), fitting.size()); i++) {
            numbers[places.get(i)] = fitting.get(i) + 1;
        }
    }

    private List<Integer> named(String detail) {
        for (int end = detail.lastIndexOf(')', LONGEST_SIGNATURE); end >= 0; end = detail.lastIndexOf(')', end - 1)) {
            List<Integer> same = bySignature.get(detail.substring(0, end + 1));
            if (!same.isEmpty()) {
                return same;
            }
        }
        return List.of();
    }

    private List<Integer> fitting(String code, List<Integer> named) {
        List<Integer> fitting = new ArrayList<>();
        Set<Object> done = new HashSet<>();
        for (int place : named) {
            ToolCall call = calls.get(place);
            boolean fits = switch (code) {
                case "duplicate_side_effect" -> call.succeeded() && !done.add(call.arguments());
                case "unintended_write" -> !call.changes().isEmpty();
                default -> true;
            };
            if (fits) {
                fitting.add(place);
            }
        }
        // The first of two duplicates has another signature if its arguments were in another order.
        return fitting.isEmpty() ? named : fitting;
    }
}
