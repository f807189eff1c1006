package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which column supplies each field. It is worked out once for all rows with the same column names. */
final class ColumnLayout {
    private static final Binding[] UNBOUND = {};
    private static final Set<Set<String>> BATCH_COLUMNS =
            Set.of(Set.of("id", "custom_id", "response", "error"), Set.of("custom_id", "result"));

    private final String[] columns;
    private final boolean isBatch;
    private final Map<String, List<String>> spellings = new HashMap<>();
    private final EnumMap<Field, Binding[]> bindings = new EnumMap<>(Field.class);
    private final Set<Field> objects = EnumSet.noneOf(Field.class);

    /** The columns that nothing reads. */
    final Set<String> ignored;

    /** Messages about ambiguous or misspelt names, by column. */
    final Map<String, String> mistakes = new LinkedHashMap<>();

    /** True if any column is a governance field. Most files have none, and skip reading them. */
    final boolean hasGovernance;

    /** True if any column is a setup field. */
    final boolean hasSetup;

    /** A configured path, and its column's name as these rows spell it. */
    record Binding(FieldSource.Place place, String column) {}

    ColumnLayout(List<String> names, FieldMapping mapping) {
        columns = names.toArray(String[]::new);
        ignored = new LinkedHashSet<>(names);
        names.forEach(name -> spellings
                .computeIfAbsent(Field.normalize(name), unused -> new ArrayList<>())
                .add(name));
        // The id in a batch's results is the provider's own, and custom_id is the one that names the case.
        isBatch = !mapping.sources().containsKey(Field.OUTPUT)
                && mapping.byName().contains(Field.OUTPUT)
                && BATCH_COLUMNS.contains(Set.copyOf(names));
        if (isBatch) {
            ignored.clear();
        }
        mapping.sources().forEach(this::bindSource);
        for (Field field : mapping.byName()) {
            if (!mapping.sources().containsKey(field)
                    || (mapping.byNameAsFallback().contains(field) && bindings(field).length == 0)) {
                bindByName(field, mapping);
            }
        }
        hasGovernance =
                !Collections.disjoint(bindings.keySet(), EnumSet.range(Field.SCENARIO, Field.ACCEPTED_FINDINGS));
        hasSetup = !Collections.disjoint(bindings.keySet(), Field.SETUP) || bindings.containsKey(Field.TOOLS);
        if (mapping.byName().contains(Field.CRITICAL)) {
            for (String column : ignored) {
                Field.misspeltSafetyField(Field.normalize(column))
                        .filter(field -> !field.key.equals(Field.normalize(column)))
                        .ifPresent(field -> mistakes.put(
                                column,
                                "unknown column '" + column + "'; did you mean '" + field.key
                                        + "'? If not, rename it"));
            }
        }
    }

    boolean matches(Map<String, Value> row) {
        if (row.size() != columns.length) {
            return false;
        }
        for (String column : columns) {
            if (!row.containsKey(column)) {
                return false;
            }
        }
        return true;
    }

    Binding[] bindings(Field field) {
        return bindings.getOrDefault(field, UNBOUND);
    }

    boolean makesObject(Field field) {
        return objects.contains(field);
    }

    private void bindSource(Field field, FieldSource source) {
        List<Binding> bound = new ArrayList<>();
        for (FieldSource.Place place : source.places()) {
            List<String> found = spellings.getOrDefault(Field.normalize(place.column()), List.of());
            if (!found.isEmpty()) {
                bound.add(new Binding(
                        place, claim(field, found.contains(place.column()) ? List.of(place.column()) : found)));
            }
        }
        bindings.put(field, bound.toArray(Binding[]::new));
        if (source.isList()) {
            objects.add(field);
        }
    }

    private void bindByName(Field field, FieldMapping mapping) {
        List<String> found =
                columnsNamed(List.of(isBatch && field == Field.ID ? "custom_id" : field.key), field, mapping);
        if (found.isEmpty()) {
            found = columnsNamed(field.aliases, field, mapping);
        }
        if (!found.isEmpty()) {
            String column = claim(field, found);
            objects.remove(field);
            bindings.put(field, new Binding[] {
                new Binding(new FieldSource.Place(column, column, List.of(), column, Location.NONE), column)
            });
        }
    }

    private List<String> columnsNamed(List<String> names, Field field, FieldMapping mapping) {
        List<String> found = new ArrayList<>();
        for (String name : names) {
            if (spellings.containsKey(name) && !mapping.isMappedElsewhere(name, field)) {
                found.addAll(spellings.get(name));
            }
        }
        return found;
    }

    private String claim(Field field, List<String> found) {
        if (found.size() > 1) {
            List<String> sorted = found.stream().sorted().toList();
            mistakes.put(
                    sorted.get(1),
                    "the columns '" + sorted.get(0) + "' and '" + sorted.get(1)
                            + "' are ambiguous: either could be the "
                            + field.key + "; rename one, or choose with '" + field.key + ":' in the "
                            + field.part.setting);
        }
        found.forEach(ignored::remove);
        return found.get(0);
    }
}
