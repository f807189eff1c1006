package io.trialgate.support.json;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A place in an eval, such as {@code target.model}. A step of the path is a key, or a list item's index or name.
 *
 * @param location where the path was written
 */
public record SpecPath(String path, Location location) {
    /** The location of what {@code --set} says. */
    public static final Location OPTION = new Location("--set", 0);

    private static final int MAX_STEPS = 50;

    public static boolean isValid(String path) {
        List<String> steps = steps(path);
        return !steps.contains("") && steps.size() <= MAX_STEPS;
    }

    /** A copy of the eval with this value at the path, which is valid. Throws if the eval has no such place. */
    public Spec set(Spec eval, Spec value) {
        return set(eval, steps(path), value);
    }

    private static List<String> steps(String path) {
        return List.of(path.split("\\.", -1));
    }

    private Spec set(Spec parent, List<String> steps, Spec value) {
        if (steps.isEmpty()) {
            return value;
        } else if (parent.value().isList()) {
            return setItem(parent, steps, value);
        }
        String key = steps.get(0);
        if (!parent.value().isObject() && !parent.value().isAbsent()) {
            throw new InvalidInputException(
                    location, "cannot set '" + key + "' within the single value " + Words.quote(parent.text()));
        }
        Spec object = parent.value().isAbsent() ? Spec.object(Map.of(), location) : parent;
        return object.with(key, set(object.get(key), steps.subList(1, steps.size()), value));
    }

    private Spec setItem(Spec list, List<String> steps, Spec value) {
        List<Spec> items = new ArrayList<>(list.oneOrMany());
        // A grader's name defaults to its type.
        List<String> names = items.stream()
                .map(item -> item.get(item.value().get("name").isAbsent() ? "type" : "name")
                        .text())
                .toList();
        // A name may itself hold dots, so the longest run of steps is tried first.
        for (int used = steps.size(); used > 0; used--) {
            String name = String.join(".", steps.subList(0, used));
            int index = name.matches("\\d{1,9}") && Integer.parseInt(name) < items.size()
                    ? Integer.parseInt(name)
                    : onlyIndex(names, name);
            if (index >= 0) {
                items.set(index, set(items.get(index), steps.subList(used, steps.size()), value));
                return Spec.list(items, list.location());
            }
        }
        throw new InvalidInputException(
                location,
                "in a list of " + Words.count(items.size(), "item") + ", counted from 0: "
                        + Words.unknown(
                                "item",
                                steps.get(0),
                                names.stream().filter(name -> !name.isEmpty()).toList()));
    }

    private int onlyIndex(List<String> names, String name) {
        if (names.indexOf(name) != names.lastIndexOf(name)) {
            throw new InvalidInputException(
                    location, "several items are named '" + name + "'; give an index, counted from 0");
        }
        return names.indexOf(name);
    }
}
