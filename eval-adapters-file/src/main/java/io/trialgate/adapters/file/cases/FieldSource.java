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

/** The columns that the user mapped a field to. A list of them makes an object, and an empty list turns the field off. */
record FieldSource(List<Place> places, boolean isList) {
    /** A column, or a JSON Pointer into one.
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

        /** Follows the pointer. Text on the way is parsed as JSON, since that is how a cell holds an object. */
        Value find(Value column) {
            Value found = column;
            for (String step : steps) {
                found = Pointer.step(CellParser.jsonOrText(found), step);
            }
            return found;
        }
    }

    static FieldSource parse(Spec spec) {
        List<Place> places = spec.oneOrMany().stream().map(Place::parse).toList();
        if (places.stream().map(Place::name).distinct().count() < places.size()) {
            throw new InvalidInputException(
                    spec.location(), "two sources in the list end in the same name, and one would replace the other");
        }
        return new FieldSource(places, spec.value().isList());
    }

    /** Reads these fields' sources from the options. They stay out of the manifest, which hashes the mapped values. */
    static Map<Field, FieldSource> readAll(Options options, Set<Field> fields) {
        Map<Field, FieldSource> sources = new EnumMap<>(Field.class);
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
