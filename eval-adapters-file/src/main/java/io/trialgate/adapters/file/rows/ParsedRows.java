package io.trialgate.adapters.file.rows;

import io.trialgate.ports.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of a format that must be parsed to find where a row ends. */
abstract class ParsedRows implements Rows {
    private final long size;
    private @Nullable InvalidInputException failure;
    private boolean ended;

    ParsedRows(long size) {
        this.size = size;
    }

    /** The next row, or null at the end. */
    abstract @Nullable Row read();

    /** How much has been read, in the unit of the size. */
    abstract long position();

    @Override
    public final @Nullable Chunk next() {
        List<Row> rows = new ArrayList<>();
        long end = position() + CHUNK_SIZE;
        try {
            while (!ended && rows.size() < MAX_IN_A_CHUNK && position() < end) {
                Row row = read();
                if (row == null) {
                    ended = true;
                } else {
                    rows.add(row);
                }
            }
        } catch (InvalidInputException e) {
            // Return the earlier rows first, so that their problems are reported too.
            failure = e;
            ended = true;
        }
        if (rows.isEmpty() && failure != null) {
            throw failure;
        }
        return rows.isEmpty() ? null : rows::forEach;
    }

    @Override
    public double progress() {
        return ended ? 1 : Math.min(1, position() / (double) Math.max(1, size));
    }
}
