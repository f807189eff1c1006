package io.trialgate.adapters.file.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.rows.Row;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows kept in a temporary file, each linked to an earlier one. One thread adds and flushes, and then any may read. */
final class LinkedRows implements AutoCloseable {
    static final long NONE = -1;
    private static final int HEADER = Long.BYTES + 3 * Integer.BYTES;

    private final FileChannel file;
    private final ByteBuffer pending = ByteBuffer.allocate(256 << 10);
    private long size;

    /** YAML rows, which are all in memory already and would lose their spelling; and the first row of each other file. */
    private final List<Row> held = new ArrayList<>();

    private final Map<String, Integer> firstOfFile = new HashMap<>();

    /** A row that was read back, and whether it is a case's own. */
    record Item(Row row, boolean isCase) {}

    LinkedRows() {
        try {
            file = FileChannel.open(
                    Files.createTempFile("trialgate-", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Where the next row will be. */
    long size() {
        return size;
    }

    void add(Row row, boolean isCase, long previous) {
        byte[] content = row.spec() == null ? Json.write(row.value()).getBytes(UTF_8) : new byte[0];
        int model = row.spec() == null
                ? firstOfFile.computeIfAbsent(row.location().source(), unused -> hold(row))
                : hold(row);
        if (pending.remaining() < HEADER + content.length) {
            flush();
        }
        pending.putLong(previous)
                .putInt(row.location().line())
                .putInt(content.length)
                .putInt(2 * model + (isCase ? 1 : 0));
        if (pending.remaining() >= content.length) {
            pending.put(content);
        } else {
            flush();
            write(ByteBuffer.wrap(content));
        }
        size += HEADER + content.length;
    }

    void flush() {
        write(pending.flip());
        pending.clear();
    }

    /** The row at this place and all that it is linked to, in the order in which they were added. */
    List<Item> chain(long last) {
        List<Item> items = new ArrayList<>();
        for (long place = last; place != NONE; ) {
            ByteBuffer header = ByteBuffer.wrap(read(place, HEADER));
            long previous = header.getLong();
            int line = header.getInt();
            int length = header.getInt();
            int kind = header.getInt();
            Row row = held.get(kind / 2);
            if (length > 0) {
                row = new Row(
                        parse(read(place + HEADER, length)),
                        new Location(row.location().source(), line),
                        row.cells(),
                        null);
            }
            items.add(new Item(row, kind % 2 == 1));
            place = previous;
        }
        Collections.reverse(items);
        return items;
    }

    private int hold(Row row) {
        held.add(row);
        return held.size() - 1;
    }

    private static Value parse(byte[] content) {
        try {
            return Json.parseRecord(content, 0, content.length);
        } catch (Json.MalformedException e) {
            throw failure(new IOException("it was changed", e));
        }
    }

    private void write(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private byte[] read(long place, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (file.read(bytes, place + bytes.position()) < 0) {
                    throw new IOException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.array();
    }

    private static UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException(
                "cannot use a temporary file in " + System.getProperty("java.io.tmpdir") + " to group rows: "
                        + TextFiles.cause(cause),
                cause);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
