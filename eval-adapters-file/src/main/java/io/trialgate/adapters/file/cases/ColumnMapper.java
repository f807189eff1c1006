package io.trialgate.adapters.file.cases;

import static java.util.stream.Collectors.joining;

import io.trialgate.adapters.file.rows.Row;
import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.adapters.file.rows.TableRows;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Maps the rows of one file to fields, and at the end reports unused and misnamed columns. Thread-safe. */
final class ColumnMapper {
    private static final int MAX_LAYOUTS = 1000;
    private static final int MAX_NAMES = 200;
    private static final int MAX_SHOWN = 12;

    private final FieldMapping mapping;
    private final Set<String> known;
    private final Problems problems;
    private final AttachmentParser attachments;
    private final Map<List<String>, ColumnLayout> layouts = new ConcurrentHashMap<>();
    private final Set<FieldSource.Place> unseenSources = ConcurrentHashMap.newKeySet();
    private final NavigableSet<String> present = new TreeSet<>();
    private final NavigableSet<String> ignored = new TreeSet<>();
    private final Map<String, Location> mistakes = new HashMap<>();
    private boolean findsClustersByName;
    private volatile @Nullable ColumnLayout latest;
    private volatile @Nullable String file;

    ColumnMapper(FieldMapping mapping, Problems problems) {
        this.mapping = mapping;
        this.known = mapping.names();
        this.problems = problems;
        this.attachments = new AttachmentParser(mapping, problems);
        mapping.sources().values().forEach(source -> unseenSources.addAll(source.places()));
    }

    Rows open(RowSource source) {
        Rows rows = source.open(name -> known.contains(Field.normalize(name)), problems);
        if (rows instanceof TableRows table && table.header().known() == 0) {
            rows.close();
            throw new InvalidInputException(
                    table.headerLocation(),
                    "the first row is read as the header, but no field comes from any of " + list(table.columns())
                            + "; add a header that names the columns, such as input and expected, or name them in the suite's 'map'"
                            + Field.suggestSources(table.columns()));
        } else if (rows instanceof TableRows table) {
            ColumnLayout layout = new ColumnLayout(table.columns(), mapping);
            for (Field time : List.of(Field.LATENCY_MS, Field.TTFT_MS)) {
                Arrays.stream(layout.bindings(time)).forEach(binding -> table.expectNumbers(binding.column()));
            }
        }
        return rows;
    }

    /** Returns null if the row is empty or has a problem, which is reported. */
    @Nullable
    MappedRow map(Row row) {
        if (!row.value().isObject()) {
            problems.add(
                    row.location(),
                    "a row is an object such as {\"input\": …}, but this is "
                            + Words.quote(row.value().text()));
            return null;
        } else if (row.value().fields().isEmpty()) {
            return null;
        }
        ColumnLayout layout = layoutOf(row);
        if (!layout.mistakes.isEmpty()) {
            layout.mistakes.forEach((column, mistake) -> reportOnce(mistake, row.locationOf(column)));
            return null;
        } else if (row.spec() != null) {
            layout.ignored.forEach(column -> problems.add(row.locationOf(column), unknownKey(column)));
        }
        if (!unseenSources.isEmpty()) {
            noteSources(layout, row);
        }
        return new MappedRow(row, layout, attachments);
    }

    /** True if some row has an unused column with this field's name. */
    synchronized boolean ignores(Field field) {
        return ignored.stream().anyMatch(column -> Field.normalize(column).equals(field.key));
    }

    /**
     * Reports the mistakes in column names, and the columns that were ignored.
     *
     * @param expected the fields whose sources some row must have had
     */
    synchronized void finish(Set<Field> expected) {
        mistakes.forEach((mistake, location) -> problems.add(location, mistake));
        if (file == null || !mistakes.isEmpty()) {
            return;
        }
        mapping.sources().forEach((field, source) -> {
            for (FieldSource.Place place : source.places()) {
                if (expected.contains(field) && unseenSources.contains(place)) {
                    problems.add(
                            place.location(),
                            field.key + ": no row of " + file + " has '" + place.written() + "'"
                                    + hint(place.column()));
                }
            }
        });
        if (findsClustersByName) {
            // Earlier versions ignored a column of this name.
            problems.warn(
                    new Location(file, 0),
                    "cases with the same 'cluster' count as one in intervals. To confirm that, give the suite"
                            + " 'map: {cluster: cluster}'; to ignore the column, 'map: {cluster: []}'");
        }
        if (!ignored.isEmpty()) {
            problems.warn(new Location(file, 0), "ignored columns: " + list(ignored) + Field.suggestSources(ignored));
        }
    }

    /** The names of the columns, for a message. */
    synchronized String describe() {
        return "the columns are " + list(present) + Field.suggestSources(ignored);
    }

    /** Returns the end of a message about a missing field, which lists the unused columns. Empty if there are none. */
    static String unread(Set<String> ignored) {
        return ignored.isEmpty() ? "" : "; nothing reads " + list(ignored) + Field.suggestSources(ignored);
    }

    private ColumnLayout layoutOf(Row row) {
        ColumnLayout layout = latest;
        if (layout != null && layout.matches(row.value().fields())) {
            return layout;
        }
        List<String> names = List.copyOf(row.value().fields().keySet());
        layout = layouts.get(names);
        if (layout == null) {
            layout = new ColumnLayout(names, mapping);
            noteNames(names, layout, row);
            if (layouts.size() < MAX_LAYOUTS && names.size() < MAX_NAMES) {
                layouts.put(names, layout);
            }
        }
        latest = layout;
        return layout;
    }

    private synchronized void noteNames(List<String> names, ColumnLayout layout, Row row) {
        file = row.location().source();
        addBounded(present, names);
        if (row.spec() == null) {
            addBounded(ignored, layout.ignored);
            findsClustersByName |= layout.bindings(Field.CLUSTER).length > 0
                    && !mapping.sources().containsKey(Field.CLUSTER);
        }
    }

    private void noteSources(ColumnLayout layout, Row row) {
        for (Field field : mapping.sources().keySet()) {
            for (ColumnLayout.Binding binding : layout.bindings(field)) {
                if (!binding.place().find(row.value().get(binding.column())).isMissing()) {
                    unseenSources.remove(binding.place());
                }
            }
        }
    }

    /** Keeps only the first line with this mistake, since a bad column name is repeated in every row. */
    private synchronized void reportOnce(String mistake, Location location) {
        if (mistakes.size() < MAX_NAMES || mistakes.containsKey(mistake)) {
            mistakes.merge(mistake, location, (one, other) -> one.line() <= other.line() ? one : other);
        }
    }

    private String unknownKey(String column) {
        String name = Field.normalize(column);
        if (known.contains(name)) {
            return "the key '" + column + "' is not used, since its field comes from another key";
        }
        if (Field.SCRIPT.stream().anyMatch(field -> field.key.equals(name))) {
            return "the key '" + column + "' needs a live target; a recorded conversation goes in 'messages'";
        }
        boolean recorded = Field.Part.RESPONSE.fields().stream().anyMatch(field -> field.key.equals(name));
        return recorded
                ? "the key '" + column + "' is not used; only a recorded target reads it"
                        + (name.equals("trial") || name.equals("ttft_ms")
                                ? ", with '" + name + ": " + name + "'"
                                : ", unless it has a 'file'")
                : Words.unknown("key", column, known);
    }

    private String hint(String column) {
        return present.contains(column)
                ? ""
                : Words.nearest(column, present)
                        .map(near -> "; did you mean '" + near + "'?")
                        .orElseGet(() -> "; " + describe());
    }

    /** Keeps the names that sort first, so that the result does not depend on the order of threads. */
    private static void addBounded(NavigableSet<String> kept, Collection<String> names) {
        kept.addAll(names);
        while (kept.size() > MAX_NAMES) {
            kept.pollLast();
        }
    }

    private static String list(Collection<String> names) {
        return names.stream().limit(MAX_SHOWN).map(Words::quote).collect(joining(", "))
                + (names.size() > MAX_SHOWN ? " and more" : "");
    }
}
