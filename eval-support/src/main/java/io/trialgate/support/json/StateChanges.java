package io.trialgate.support.json;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.trialgate.domain.Change;
import io.trialgate.domain.value.Value;
import java.util.List;

/** Finds what changed in an environment by comparing two of its states. */
public final class StateChanges {
    private StateChanges() {}

    /** One change for each field that differs. If a state is not an object, the place of its change is {@code state}. */
    public static List<Change> between(Value before, Value after) {
        if (!before.isObject() || !after.isObject()) {
            return before.equals(after) ? List.of() : List.of(new Change("state", difference(before, after)));
        }
        return Sets.union(before.fields().keySet(), after.fields().keySet()).stream()
                .sorted()
                .filter(place -> !before.get(place).equals(after.get(place)))
                .map(place -> new Change(place, difference(before.get(place), after.get(place))))
                .toList();
    }

    /** Describes a change. Of a list or an object, it gives only what was added or removed. */
    private static Value difference(Value before, Value after) {
        boolean alike = before.kind() == after.kind() && (before.isList() || before.isObject());
        return alike
                ? Value.object()
                        .put("removed", without(before, after))
                        .put("added", without(after, before))
                        .build()
                : Value.object().put("before", before).put("after", after).build();
    }

    private static Value without(Value in, Value notIn) {
        if (in.isList()) {
            Multiset<Value> others = HashMultiset.create(notIn.items());
            return Value.list(
                    in.items().stream().filter(item -> !others.remove(item)).toList());
        }
        Value.Builder fields = Value.object();
        in.fields().forEach((key, field) -> fields.put(key, field.equals(notIn.get(key)) ? Value.MISSING : field));
        return fields.build();
    }
}
