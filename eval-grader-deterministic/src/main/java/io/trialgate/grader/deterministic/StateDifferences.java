package io.trialgate.grader.deterministic;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Counts the places at which a state differs from the expected one, and describes the first few. */
final class StateDifferences {
    private static final int MAX_SHOWN = 3;

    private final boolean anyOrder;
    private final StringJoiner shown = new StringJoiner("; ");
    private long count;

    StateDifferences(Value expected, Value found, boolean anyOrder) {
        this.anyOrder = anyOrder;
        compare("", expected, found);
    }

    boolean isEmpty() {
        return count == 0;
    }

    @Override
    public String toString() {
        return shown + (count > MAX_SHOWN ? "; and " + Words.number(count - MAX_SHOWN) + " more" : "");
    }

    private void compare(String place, Value expected, Value found) {
        if (expected.equals(found)) {
            return;
        }
        if (expected.isObject() && found.isObject()) {
            for (String name :
                    Sets.union(expected.fields().keySet(), found.fields().keySet())) {
                compare(place + Pointer.ROOT.child(name), expected.get(name), found.get(name));
            }
        } else if (expected.isList() && found.isList()) {
            compareLists(place, expected.items(), found.items());
        } else {
            add(place, () -> JsonComparison.describe(expected, found));
        }
    }

    /** An item that is missing and one that is unexpected are shown as one changed item if they start with the same field. */
    private void compareLists(String place, List<Value> expected, List<Value> found) {
        List<Value> missing = without(expected, found);
        ListMultimap<String, Value> unexpected = LinkedListMultimap.create();
        without(found, expected).forEach(item -> unexpected.put(firstField(item), item));
        if (missing.isEmpty() && unexpected.isEmpty() && !anyOrder) {
            add(place, () -> "the same items in another order");
        }
        for (Value item : missing) {
            String field = firstField(item);
            if (!field.isEmpty() && unexpected.containsKey(field)) {
                compare(place + "[" + field + "]", item, unexpected.get(field).remove(0));
            } else {
                add(place, () -> "missing " + Reasons.show(item));
            }
        }
        unexpected.values().forEach(item -> add(place, () -> "unexpected " + Reasons.show(item)));
    }

    private List<Value> without(List<Value> items, List<Value> others) {
        Multiset<Value> left = HashMultiset.create(Lists.transform(others, this::compared));
        return items.stream().filter(item -> !left.remove(compared(item))).toList();
    }

    private Value compared(Value item) {
        return anyOrder ? JsonComparison.orderless(item) : item;
    }

    /** Such as {@code id=7}; empty for an item that has no other field. */
    private static String firstField(Value item) {
        return item.fields().size() < 2
                ? ""
                : item.fields().entrySet().iterator().next().toString();
    }

    private void add(String place, Supplier<String> what) {
        if (count++ < MAX_SHOWN) {
            shown.add((place.isEmpty() ? "" : "at " + Words.shorten(place, 120) + ", ") + what.get());
        }
    }
}
