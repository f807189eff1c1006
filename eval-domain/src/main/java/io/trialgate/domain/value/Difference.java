package io.trialgate.domain.value;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A place at which two values differ.
 *
 * @param path the keys that lead there, and for a list the positions from 0
 * @param before missing if it was added
 * @param after missing if it was removed
 */
public record Difference(List<String> path, Value before, Value after) {
    public Difference {
        path = List.copyOf(path);
    }

    /** The innermost places that differ. Lists of different lengths differ as wholes. */
    public static List<Difference> between(Value before, Value after) {
        List<Difference> found = new ArrayList<>();
        new Difference(List.of(), before, after).narrow(found);
        return found;
    }

    /** Such as {@code identity.index}. */
    public String place() {
        return String.join(".", path);
    }

    private void narrow(List<Difference> found) {
        if (before.equals(after)) {
            return;
        }
        if (before.isObject() && after.isObject()) {
            for (String key :
                    Sets.union(before.fields().keySet(), after.fields().keySet())) {
                within(key, before.get(key), after.get(key)).narrow(found);
            }
        } else if (before.isList()
                && after.isList()
                && before.items().size() == after.items().size()) {
            for (int i = 0; i < before.items().size(); i++) {
                within(Integer.toString(i), before.get(i), after.get(i)).narrow(found);
            }
        } else {
            found.add(this);
        }
    }

    private Difference within(String step, Value was, Value is) {
        return new Difference(Stream.concat(path.stream(), Stream.of(step)).toList(), was, is);
    }
}
