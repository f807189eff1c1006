package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Options;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where the user said that a field is: one place, or a list of them that makes an object. An empty list says that the
 * field is nowhere.
 */
record Source(List<Place> places, boolean isList) {
    /**
     * A column, or something within it.
     *
     * @param name its key in the object that a list makes
     */
    record Place(String written, String column, List<String> steps, String name, Location location) {
        static Place parse(Spec spec) {
            String written = spec.text();
            if (spec.value().isAbsent() || spec.value().isList() || spec.value().isObject() || written.isBlank()) {
                throw new InvalidInputException(
                        spec.location(), "expected a column's name or a JSON Pointer, found " + Words.quote(written));
            }
            List<String> path = written.startsWith("/") ? Pointer.parse(written).steps() : List.of(written);
            return new Place(
                    written, path.get(0), path.subList(1, path.size()), path.get(path.size() - 1), spec.location());
        }

        /** A pointer that goes on into text reads it as JSON, which is how a cell holds an object. */
        Value find(Value column) {
            Value found = column;
            for (int i = 0; i < steps.size(); i++) {
                found = Pointer.step(Cells.jsonOrText(found), steps.get(i));
            }
            return found;
        }
    }

    static Source parse(Spec spec) {
        List<Place> places = spec.oneOrMany().stream().map(Place::parse).toList();
        if (places.stream().map(Place::name).distinct().count() < places.size()) {
            throw new InvalidInputException(
                    spec.location(), "two sources in the list end in the same name, and one would replace the other");
        }
        return new Source(places, spec.value().isList());
    }

    /** The sources that the options give for these fields. They are left out of the description, being no content. */
    static Map<Field, Source> readAll(Options options, Set<Field> fields) {
        Map<Field, Source> sources = new EnumMap<>(Field.class);
        for (Field field : fields) {
            if (options.has(field.key)) {
                try {
                    sources.put(field, parse(options.spec(field.key)));
                } catch (InvalidInputException e) {
                    options.loading().problems().addAll(e);
                }
                options.describe(field.key, Value.MISSING);
            }
        }
        return sources;
    }
}
