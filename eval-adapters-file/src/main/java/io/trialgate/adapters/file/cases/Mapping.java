package io.trialgate.adapters.file.cases;

import com.google.common.collect.Sets;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * How the fields are found in one file's rows.
 *
 * @param sources what the user stated
 * @param byName the fields that are found by their names if they have no source
 * @param orByName the fields that are found by their names if a row lacks their source
 */
record Mapping(Map<Field, Source> sources, Set<Field> byName, Set<Field> orByName) {
    Mapping(Map<Field, Source> sources, Set<Field> byName) {
        this(sources, byName, Set.of());
    }

    /** This and the other's fields; where both give a source, this one's holds. */
    Mapping and(Mapping other) {
        Map<Field, Source> allSources = new EnumMap<>(Field.class);
        allSources.putAll(other.sources);
        allSources.putAll(sources);
        Set<Field> allByName = EnumSet.copyOf(byName);
        allByName.addAll(other.byName);
        return new Mapping(allSources, allByName, Sets.union(orByName, other.orByName));
    }

    /** The normalized names of the columns that mean something. */
    Set<String> names() {
        Set<String> names = new TreeSet<>();
        for (Field field : byName) {
            names.add(field.key);
            names.addAll(field.aliases);
        }
        sources.values()
                .forEach(source -> source.places().forEach(place -> names.add(Field.normalize(place.column()))));
        return names;
    }

    /**
     * Whether a column is not to be taken for a field by name, because it was given another meaning. Otherwise
     * {@code map: {expected: response}} would make the answer key the output too, and every case would pass.
     */
    boolean isTaken(String normalized, Field wanted) {
        for (Map.Entry<Field, Source> stated : sources.entrySet()) {
            Field field = stated.getKey();
            boolean clashes = (wanted.part == Field.Part.RESPONSE && field.part == Field.Part.CASE)
                    || (wanted == Field.INPUT && field == Field.EXPECTED)
                    || (wanted == Field.EXPECTED && field == Field.INPUT)
                    || (wanted == Field.CONTEXT && field == Field.RETRIEVED);
            if (clashes
                    && stated.getValue().places().stream()
                            .anyMatch(place -> place.steps().isEmpty()
                                    && Field.normalize(place.column()).equals(normalized))) {
                return true;
            }
        }
        return false;
    }
}
