package io.trialgate.adapters.file.cases;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.nio.file.Path;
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
 * @param byNameAsFallback the fields that are found by their names if a row lacks their source
 * @param folder what the paths of attachments are relative to
 */
record FieldMapping(Map<Field, FieldSource> sources, Set<Field> byName, Set<Field> byNameAsFallback, Path folder) {
    FieldMapping(Map<Field, FieldSource> sources, Set<Field> byName, Path folder) {
        this(sources, byName, Set.of(), folder);
    }

    /** Combines two mappings. If both give a field a source, this one wins, and so does its folder. */
    FieldMapping and(FieldMapping other) {
        Map<Field, FieldSource> allSources = new EnumMap<>(Field.class);
        allSources.putAll(other.sources);
        allSources.putAll(sources);
        Set<Field> allByName = EnumSet.copyOf(byName);
        allByName.addAll(other.byName);
        return new FieldMapping(allSources, allByName, Sets.union(byNameAsFallback, other.byNameAsFallback), folder);
    }

    /** The same mapping, less these fields. */
    FieldMapping without(Set<Field> fields) {
        return new FieldMapping(
                Maps.filterKeys(sources, field -> !fields.contains(field)),
                Sets.difference(byName, fields).immutableCopy(),
                byNameAsFallback,
                folder);
    }

    /** The normalized names of all columns that this mapping reads. */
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

    /** True if the user mapped this column to a conflicting field, so that it must not be matched by name. Otherwise {@code map: {expected: response}} would make the answer key the output too, and every case would pass. */
    boolean isMappedElsewhere(String normalized, Field wanted) {
        for (Map.Entry<Field, FieldSource> stated : sources.entrySet()) {
            Field field = stated.getKey();
            boolean clashes = (wanted.part == Field.Part.RESPONSE && field.part == Field.Part.CASE)
                    || (wanted == Field.INPUT && field == Field.EXPECTED)
                    || (wanted == Field.EXPECTED && field == Field.INPUT)
                    || (wanted == Field.CONTEXT && field == Field.RETRIEVED);
            // Data sets such as MT-Bench have a column 'turns', of which a map may pick one as the input.
            boolean yields = Field.SCRIPT.contains(wanted) || wanted == Field.ATTACHMENTS || wanted == Field.TOOLS;
            if ((clashes || yields)
                    && stated.getValue().places().stream()
                            .anyMatch(place -> (yields || place.steps().isEmpty())
                                    && Field.normalize(place.column()).equals(normalized))) {
                return true;
            }
        }
        return false;
    }
}
