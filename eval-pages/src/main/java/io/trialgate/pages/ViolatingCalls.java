package io.trialgate.pages;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the calls behind violations. A stored violation names its call only by a signature, which several calls may
 * share. If more calls fit than there are violations, each is marked as possible.
 */
final class ViolatingCalls {
    /** Bounds the time, since each is compared with every call of its tool. */
    private static final int MAX_VIOLATIONS = 200;

    private static final Splitter ARGUMENTS =
            Splitter.on(CharMatcher.anyOf(",{}[]")).trimResults();
    private static final Pattern TRAILING_ZEROS = Pattern.compile("\\.0++$|(?<=\\.\\d{0,20}[1-9])0++$");

    private final List<ToolCall> calls;
    private final ListMultimap<String, Integer> byName = ArrayListMultimap.create();
    private final Map<Integer, Set<String>> pieces = new HashMap<>();
    private final SetMultimap<Integer, String> remarks = LinkedHashMultimap.create();
    private final int[] numbers;

    ViolatingCalls(List<Violation> violations, List<ToolCall> calls) {
        this.calls = calls;
        this.numbers = new int[violations.size()];
        for (int i = 0; i < calls.size() && !violations.isEmpty(); i++) {
            byName.put(calls.get(i).name(), i);
        }
        Map<Violation, List<Integer>> alike = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(violations.size(), MAX_VIOLATIONS); i++) {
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

    /** The calls that fit a signature. It may be cut short, and a store may since have sorted the keys and respelled the numbers. */
    private List<Integer> named(String detail) {
        int open = detail.indexOf('(');
        int close = detail.lastIndexOf(") ");
        if (open < 0 || close < open) {
            return List.of();
        }
        String listed = detail.substring(open + 1, close);
        boolean cut = listed.endsWith("…");
        List<String> named = pieces(listed);
        Set<String> whole = Set.copyOf(cut ? named.subList(0, named.size() - 1) : named);
        return byName.get(detail.substring(0, open)).stream()
                .filter(place -> cut
                        ? piecesOf(place).containsAll(whole)
                        : piecesOf(place).equals(whole))
                .toList();
    }

    private Set<String> piecesOf(int place) {
        return pieces.computeIfAbsent(
                place, unused -> Set.copyOf(pieces(calls.get(place).listedArguments())));
    }

    /** Such as {@code order=7}, whatever the order of the keys. */
    private static List<String> pieces(String arguments) {
        return ARGUMENTS
                .splitToStream(arguments)
                .map(piece -> TRAILING_ZEROS.matcher(piece).replaceFirst(""))
                .toList();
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
        return fitting;
    }
}
