package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.rows.Row;
import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.adapters.file.rows.TableRows;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the requested columns of a file, under the names by which they were requested. */
final class NamedRows {
    private final List<String> columns;
    private final Map<String, String> byNormalName = new HashMap<>();
    private final Problems problems;
    private final Consumer<Spec> action;
    private boolean anyFound;

    NamedRows(List<String> columns, Problems problems, Consumer<Spec> action) {
        this.columns = columns;
        this.problems = problems;
        this.action = action;
        columns.forEach(column -> byNormalName.put(Field.normalize(column), column));
    }

    void read(Path file) {
        RowSource source = source(file);
        Predicate<String> known = columns.isEmpty() ? firstRowOf(source)::contains : name -> wanted(name) != null;
        try (Rows rows = source.open(known, problems)) {
            for (Rows.Chunk chunk = rows.next(); chunk != null && !problems.isFull(); chunk = rows.next()) {
                chunk.forEach(this::accept);
            }
        }
    }

    private static Set<String> firstRowOf(RowSource source) {
        try (Rows rows = source.open(name -> false, new Problems())) {
            return rows instanceof TableRows table ? Set.copyOf(table.columns()) : Set.of();
        }
    }

    private static RowSource source(Path file) {
        try {
            return RowSource.of(file, UTF_8, found -> {});
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(String.valueOf(e.getMessage()));
        }
    }

    private void accept(Row row) {
        if (!row.value().isObject()) {
            problems.add(
                    row.location(),
                    "a row is an object" + (columns.isEmpty() ? "" : " with the keys " + String.join(", ", columns))
                            + ", but this is " + Words.quote(row.value().text()));
            return;
        }
        Map<String, Spec> found = new LinkedHashMap<>();
        for (String name : row.value().fields().keySet()) {
            String column = wanted(name);
            if (column != null && found.put(column, cell(row, name)) != null) {
                throw new InvalidInputException(row.location(), "two columns stand for '" + column + "'; rename one");
            }
        }
        if (!found.isEmpty()) {
            anyFound = true;
            action.accept(Spec.object(found, row.location()));
        } else if (!row.value().fields().isEmpty()) {
            if (!anyFound) {
                throw noColumn(row);
            }
            problems.addAll(noColumn(row));
        }
    }

    private static Spec cell(Row row, String name) {
        Spec written = row.spec();
        return written != null ? written.get(name) : Spec.of(row.value().get(name), row.location());
    }

    private @Nullable String wanted(String name) {
        String exact = columns.isEmpty() ? name : byNormalName.get(name);
        return exact != null ? exact : byNormalName.get(Field.normalize(name));
    }

    private InvalidInputException noColumn(Row row) {
        return new InvalidInputException(
                row.location(),
                "expected columns among " + String.join(", ", columns) + ", but found "
                        + Words.shorten(String.join(", ", row.value().fields().keySet()), 200));
    }
}
