package io.trialgate.support.bulk;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.PeekingIterator;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.support.io.SpillBuffer;
import io.trialgate.support.json.Json;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows by key when they are too many to hold in memory. The rows wait in a temporary file, and only their keys
 * are sorted, by an external merge sort. One thread adds and iterates; once it has stopped adding, any may read a row.
 */
public final class DiskGrouper implements AutoCloseable {
    private static final int KEYS_PER_RUN = 1 << 16;
    private static final int KEYS_PER_BLOCK = 1 << 8;
    private static final int KEY_BYTES = 3 * Long.BYTES + Integer.BYTES;
    private static final Comparator<Row> ORDER = (one, other) -> {
        if (one.high != other.high) {
            return Long.compareUnsigned(one.high, other.high);
        }
        return one.low != other.low ? Long.compare(one.low, other.low) : Long.compare(one.start, other.start);
    };

    private final SpillBuffer buffer = new SpillBuffer();
    private final List<Row> unsorted = new ArrayList<>();
    private final List<Iterable<Row>> sortedRuns = new ArrayList<>();

    /** A row that was added, which stays on disk until it is read. */
    public final class Row {
        private final long high;
        private final long low;
        private final long start;
        private final int size;

        private Row(long high, long low, long start, int size) {
            this.high = high;
            this.low = low;
            this.start = start;
            this.size = size;
        }

        /** The length of the row's JSON, in bytes. */
        public int size() {
            return size;
        }

        public Value read() {
            try {
                return Json.parseRecord(buffer.read(start, start + size), 0, size);
            } catch (Json.MalformedException e) {
                throw new IllegalStateException("a temporary file was changed", e);
            }
        }
    }

    public void add(Fingerprint key, Value row) {
        byte[] json = JsonWriter.asGiven().value(row).toBytes();
        unsorted.add(new Row(key.high(), key.low(), buffer.append(json), json.length));
        if (unsorted.size() == KEYS_PER_RUN) {
            writeRun();
        }
    }

    /**
     * Returns the groups in the unsigned order of their keys' high halves, each with its rows in the order of adding. A
     * group can be iterated once, and only until the next one is asked for.
     */
    public Iterator<Iterable<Row>> groups() {
        writeRun();
        PeekingIterator<Row> sorted = Iterators.peekingIterator(
                Iterables.mergeSorted(sortedRuns, ORDER).iterator());
        return new AbstractIterator<>() {
            private Iterator<Row> group = Collections.emptyIterator();

            @Override
            protected @Nullable Iterable<Row> computeNext() {
                group.forEachRemaining(skipped -> {});
                if (!sorted.hasNext()) {
                    return endOfData();
                }
                Iterator<Row> rows = takeGroup(sorted);
                group = rows;
                return () -> rows;
            }
        };
    }

    @Override
    public void close() {
        buffer.close();
    }

    private static Iterator<Row> takeGroup(PeekingIterator<Row> sorted) {
        Row first = requireNonNull(sorted.peek());
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Row computeNext() {
                Row next = sorted.hasNext() ? sorted.peek() : null;
                return next != null && next.high == first.high && next.low == first.low ? sorted.next() : endOfData();
            }
        };
    }

    /** Sorts the keys in memory and writes them in blocks, so that the merge holds only one block of each run. */
    private void writeRun() {
        unsorted.sort(ORDER);
        List<Iterable<Row>> blocks = new ArrayList<>();
        for (List<Row> rows : Lists.partition(unsorted, KEYS_PER_BLOCK)) {
            int length = rows.size() * KEY_BYTES;
            ByteBuffer block = ByteBuffer.allocate(length);
            rows.forEach(row ->
                    block.putLong(row.high).putLong(row.low).putLong(row.start).putInt(row.size));
            long start = buffer.append(block.array());
            blocks.add(() -> readBlock(ByteBuffer.wrap(buffer.read(start, start + length))));
        }
        sortedRuns.add(Iterables.concat(blocks));
        unsorted.clear();
    }

    private Iterator<Row> readBlock(ByteBuffer block) {
        List<Row> rows = new ArrayList<>();
        while (block.hasRemaining()) {
            rows.add(new Row(block.getLong(), block.getLong(), block.getLong(), block.getInt()));
        }
        return rows.iterator();
    }
}
