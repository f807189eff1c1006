package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first difference between two JSON values.
 *
 * @param subset whether an actual object may have more fields
 * @param anyOrder whether a list's items may come in any order
 */
record JsonComparison(boolean subset, boolean anyOrder) {
    static final JsonComparison EXACT = new JsonComparison(false, false);

    /**
     * A difference and its place. The message is built only when it is reported, since pairing lists finds many that
     * are not.
     */
    record Difference(List<String> steps, Supplier<String> what) {
        private static Difference of(Supplier<String> what) {
            return new Difference(new ArrayList<>(), what);
        }

        private Difference under(String step) {
            steps.add(0, step);
            return this;
        }

        String reason() {
            return (steps.isEmpty() ? "" : "at " + Words.shorten(new Pointer(steps).toString(), 120) + ": ")
                    + what.get();
        }
    }

    @Nullable
    Difference between(Value expected, Value found) throws Failure {
        if (expected.isObject() && found.isObject()) {
            return betweenObjects(expected, found);
        } else if (expected.isList() && found.isList()) {
            return betweenLists(expected.items(), found.items());
        }
        return expected.equals(found) ? null : unequal(expected, found);
    }

    private static Difference unequal(Value expected, Value found) {
        return Difference.of(() -> describe(expected, found));
    }

    static String describe(Value expected, Value found) {
        return expected.isText() && found.isText()
                ? Reasons.difference(expected.text(), found.text())
                : "expected " + Reasons.show(expected) + ", found " + Reasons.show(found);
    }

    private @Nullable Difference betweenObjects(Value expected, Value found) throws Failure {
        for (Map.Entry<String, Value> field : expected.fields().entrySet()) {
            Difference difference = between(field.getValue(), found.get(field.getKey()));
            if (difference != null) {
                return difference.under(field.getKey());
            }
        }
        if (!subset && found.fields().size() > expected.fields().size()) {
            for (String name : found.fields().keySet()) {
                if (expected.get(name).isMissing()) {
                    return unequal(Value.MISSING, found.get(name)).under(name);
                }
            }
        }
        return null;
    }

    private @Nullable Difference betweenLists(List<Value> expected, List<Value> found) throws Failure {
        if (expected.size() != found.size()) {
            return Difference.of(() -> "expected " + Words.count(expected.size(), "item") + ", found " + found.size());
        }
        for (int i = 0; i < expected.size(); i++) {
            Difference difference = between(expected.get(i), found.get(i));
            if (difference != null) {
                return anyOrder ? inAnyOrder(expected, found) : difference.under(Integer.toString(i));
            }
        }
        return null;
    }

    private @Nullable Difference inAnyOrder(List<Value> expected, List<Value> found) throws Failure {
        List<Value> unmatched = subset && expected.stream().anyMatch(item -> item.isObject() || item.isList())
                ? BipartiteMatching.of(expected, found, (want, have) -> between(want, have) == null)
                        .missing()
                : unmatchedItems(expected, found);
        return unmatched.isEmpty()
                ? null
                : Difference.of(() -> "expected an item " + Reasons.show(unmatched.get(0))
                        + ", found no match for it in " + Reasons.show(Value.list(found)));
    }

    /** Where matching is plain equality, counting does the work of pairing, in linear time. */
    private static List<Value> unmatchedItems(List<Value> expected, List<Value> found) {
        Map<String, Integer> left = new HashMap<>();
        found.forEach(item -> left.merge(orderless(item).toString(), 1, Integer::sum));
        for (Value item : expected) {
            if (left.merge(orderless(item).toString(), -1, Integer::sum) < 0) {
                return List.of(item);
            }
        }
        return List.of();
    }

    /** The value with every list in it sorted. */
    static Value orderless(Value value) {
        if (value.isObject()) {
            Value.Builder object = Value.object();
            value.fields().forEach((name, field) -> object.put(name, orderless(field)));
            return object.build();
        }
        return value.isList()
                ? Value.list(value.items().stream()
                        .map(JsonComparison::orderless)
                        .sorted(Comparator.comparing(Value::toString))
                        .toList())
                : value;
    }
}
