package io.trialgate.adapters.file.yaml;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Applies {@code --set path=value}. A step of the path is a key, or a list item's index or name. */
final class Overrides {
    private static final Location SET = new Location("--set", 0);
    private static final int MOST_STEPS = 50;

    private Overrides() {}

    static Spec apply(Spec eval, String override) {
        int equals = override.indexOf('=');
        List<String> steps =
                List.of(override.substring(0, Math.max(0, equals)).strip().split("\\.", -1));
        if (steps.contains("") || steps.size() > MOST_STEPS) {
            throw new InvalidInputException(
                    SET, "expected path=value, such as target.model=x, but found " + Words.quote(override));
        }
        return set(eval, steps, parse(override.substring(equals + 1)));
    }

    static Spec parse(String value) {
        return YamlSpecs.parse(value, line -> SET);
    }

    private static Spec set(Spec parent, List<String> steps, Spec value) {
        if (steps.isEmpty()) {
            return value;
        } else if (parent.value().isList()) {
            return setItem(parent, steps, value);
        }
        String key = steps.get(0);
        if (!parent.value().isObject() && !parent.value().isAbsent()) {
            throw new InvalidInputException(
                    SET, "cannot set '" + key + "' within the single value " + Words.quote(parent.text()));
        }
        Spec object = parent.value().isAbsent() ? Spec.object(Map.of(), SET) : parent;
        return object.with(key, set(object.get(key), steps.subList(1, steps.size()), value));
    }

    private static Spec setItem(Spec list, List<String> steps, Spec value) {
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
                SET,
                "in a list of " + Words.count(items.size(), "item") + ", counted from 0: "
                        + Words.unknown(
                                "item",
                                steps.get(0),
                                names.stream().filter(name -> !name.isEmpty()).toList()));
    }

    private static int onlyIndex(List<String> names, String name) {
        if (names.indexOf(name) != names.lastIndexOf(name)) {
            throw new InvalidInputException(
                    SET, "several items are named '" + name + "'; give an index, counted from 0");
        }
        return names.indexOf(name);
    }
}
