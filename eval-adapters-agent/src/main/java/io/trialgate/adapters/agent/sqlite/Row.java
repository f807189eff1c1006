package io.trialgate.adapters.agent.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cells with their columns' names. A cell is null, a Long, a Double, a String or a ByteBuffer, so that it compares by value. */
record Row(List<String> columns, List<@Nullable Object> cells) {
    /** About what a cell takes in memory, beside its text. */
    private static final int CELL_BYTES = 48;

    static void bind(PreparedStatement statement, List<?> cells) throws SQLException {
        for (int i = 0; i < cells.size(); i++) {
            statement.setObject(i + 1, cells.get(i) instanceof ByteBuffer blob ? bytes(blob) : cells.get(i));
        }
    }

    static void readAll(ResultSet rows, Database.RowReader reader) throws SQLException {
        if (!rows.next()) {
            return;
        }
        List<String> columns = names(rows.getMetaData());
        do {
            List<@Nullable Object> cells = new ArrayList<>(columns.size());
            for (int i = 1; i <= columns.size(); i++) {
                Object cell = rows.getObject(i);
                if (cell instanceof Integer small) {
                    cell = small.longValue();
                } else if (cell instanceof byte[] blob) {
                    cell = ByteBuffer.wrap(blob);
                }
                cells.add(cell);
            }
            reader.read(new Row(columns, cells));
        } while (rows.next());
    }

    /** A join can repeat a name, and an object cannot. */
    private static List<String> names(ResultSetMetaData columns) throws SQLException {
        Set<String> names = new LinkedHashSet<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            String name = columns.getColumnLabel(i);
            for (int repeat = 2; !names.add(name); repeat++) {
                name = columns.getColumnLabel(i) + ":" + repeat;
            }
        }
        return List.copyOf(names);
    }

    String text(int column) {
        return String.valueOf(cells.get(column));
    }

    /** The first {@code count} columns. */
    Row first(int count) {
        return new Row(columns.subList(0, count), cells.subList(0, count));
    }

    /** The cells after the first {@code count}. */
    List<@Nullable Object> after(int count) {
        return cells.subList(count, cells.size());
    }

    /** Roughly how much memory the row takes. */
    long estimatedBytes() {
        long bytes = 0;
        for (Object cell : cells) {
            bytes += CELL_BYTES + length(cell);
        }
        return bytes;
    }

    Value toValue() {
        return toValue(Integer.MAX_VALUE);
    }

    /** A text or blob that is longer than {@code longest} is given by its digest. */
    Value toValue(int longest) {
        Value.Builder object = Value.object();
        for (int i = 0; i < cells.size(); i++) {
            Object cell = cells.get(i);
            object.put(columns.get(i), length(cell) > longest ? digest(cell) : value(cell));
        }
        return object.build();
    }

    private static Value value(@Nullable Object cell) {
        if (cell instanceof Long whole) {
            return Value.of(whole.longValue());
        } else if (cell instanceof Double real) {
            return real.isInfinite() ? Value.of(real.toString()) : Value.of(real.doubleValue());
        } else if (cell instanceof ByteBuffer blob) {
            return Value.object()
                    .put("base64", Base64.getEncoder().encodeToString(bytes(blob)))
                    .build();
        }
        return Value.from(cell);
    }

    private static Value digest(@Nullable Object cell) {
        byte[] bytes = cell instanceof ByteBuffer blob
                ? bytes(blob)
                : String.valueOf(cell).getBytes(UTF_8);
        return Value.object()
                .put("bytes", bytes.length)
                .put("sha256", Sha256.of(bytes))
                .build();
    }

    private static int length(@Nullable Object cell) {
        return cell instanceof String text ? text.length() : cell instanceof ByteBuffer blob ? blob.remaining() : 0;
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array.
    private static byte[] bytes(ByteBuffer blob) {
        return blob.array();
    }
}
