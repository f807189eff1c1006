package io.trialgate.adapters.file.cases;

import io.trialgate.adapters.file.rows.RowSource;
import io.trialgate.adapters.file.rows.Rows;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows. Mistakes are added to the problems, never thrown. */
final class RowScan implements AutoCloseable {
    final ColumnMapper columns;
    private final RowSource source;
    private final Problems problems;
    private @Nullable Rows rows;
    private boolean abandoned;

    RowScan(RowSource source, FieldMapping mapping, Problems problems) {
        this.columns = new ColumnMapper(mapping, problems);
        this.source = source;
        this.problems = problems;
    }

    Rows.@Nullable Chunk next() {
        abandoned |= problems.isFull();
        if (abandoned) {
            return null;
        }
        try {
            if (rows == null) {
                rows = columns.open(source);
            }
            return rows.next();
        } catch (InvalidInputException e) {
            problems.addAll(e);
            abandoned = true;
            return null;
        }
    }

    /** Maps a chunk's rows, on any thread. The action may refuse a row by throwing. */
    void decode(Rows.Chunk chunk, Consumer<MappedRow> action) {
        chunk.forEach(row -> {
            try {
                MappedRow mapped = columns.map(row);
                if (mapped != null) {
                    action.accept(mapped);
                }
            } catch (InvalidInputException e) {
                problems.addAll(e);
            }
        });
    }

    /** Decodes all the rows on this thread. */
    void forEach(Consumer<MappedRow> action) {
        for (Rows.Chunk chunk = next(); chunk != null; chunk = next()) {
            decode(chunk, action);
        }
    }

    /** Reports column problems. If every row was read, each of these fields' sources must have been seen. */
    void finish(Set<Field> expected) {
        columns.finish(abandoned ? Set.of() : expected);
    }

    double progress() {
        return rows == null ? 0 : rows.progress();
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
    }
}
