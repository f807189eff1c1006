package io.trialgate.adapters.file.rows;

import io.trialgate.ports.InvalidInputException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows, for one thread. */
public interface Rows extends AutoCloseable {
    int MAX_IN_A_CHUNK = 1000;

    /** Under half a megabyte, since the collector treats larger arrays as a special case in a small heap. */
    int CHUNK_SIZE = 480 << 10;

    /**
     * Returns the next chunk, or null at the end.
     *
     * @throws InvalidInputException if the rest cannot be read
     */
    @Nullable
    Chunk next();

    /** The share that has been read, from 0 to 1. */
    double progress();

    /** False if the rows are not in a list, as in JSON Lines. Valid after the first {@link #next}. */
    default boolean inList() {
        return true;
    }

    /** The key of the list that holds the rows, if that is in an object. Valid after the first {@link #next}. */
    default List<String> path() {
        return List.of();
    }

    @Override
    void close();

    /** Rows that may not have been parsed yet. */
    interface Chunk {
        /** Called on any thread. A row that cannot be parsed is reported and left out. */
        void forEach(Consumer<Row> action);
    }
}
