package io.trialgate.adapters.agent.sqlite;

import io.trialgate.domain.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sorts the rows that left and entered one table into inserts, updates and deletes. */
final class RowChanges {
    private static final long MAX_BYTES_HELD = 8 << 20;
    private static final int MAX_LISTED = 100;
    private static final int MAX_CELL_LENGTH = 2_000;

    /** A row, whose identity is its primary key or else its rowid. */
    private record Version(Row row, List<@Nullable Object> identity) {}

    private final List<Version> removed = new ArrayList<>();
    private final List<Version> added = new ArrayList<>();
    private long removedBytes;
    private long addedBytes;
    private boolean truncated;

    void removed(Table table, Row selected) {
        removedBytes += hold(removed, removedBytes, table, selected);
    }

    void added(Table table, Row selected) {
        addedBytes += hold(added, addedBytes, table, selected);
    }

    private long hold(List<Version> side, long held, Table table, Row selected) {
        if (held > MAX_BYTES_HELD) {
            truncated = true;
            return 0;
        }
        Row row = selected.first(table.width(selected));
        List<@Nullable Object> identity = new ArrayList<>();
        table.primaryKey()
                .forEach(column -> identity.add(row.cells().get(row.columns().indexOf(column))));
        side.add(new Version(row, identity.isEmpty() ? selected.after(table.width(selected)) : identity));
        return row.estimatedBytes();
    }

    /** An empty object if no value changed. */
    Value toValue() {
        // A row that was only stored anew, as by REPLACE, is no change.
        pair(Version::row, (before, after) -> {});
        List<Map.Entry<Version, Version>> updated = new ArrayList<>();
        pair(Version::identity, (before, after) -> updated.add(Map.entry(before, after)));
        Value.Builder detail = Value.object()
                .put("inserted", list(added, RowChanges::value))
                .put(
                        "updated",
                        list(
                                updated,
                                update -> Value.object()
                                        .put("before", value(update.getKey()))
                                        .put("after", value(update.getValue()))
                                        .build()))
                .put("deleted", list(removed, RowChanges::value));
        return detail.put("truncated", truncated ? Value.TRUE : Value.MISSING).build();
    }

    /** Takes the rows that match one to one out of both sides. */
    private void pair(Function<Version, Object> key, BiConsumer<Version, Version> paired) {
        Map<Object, Deque<Version>> waiting = new LinkedHashMap<>();
        removed.forEach(row -> waiting.computeIfAbsent(key.apply(row), unused -> new ArrayDeque<>(1))
                .add(row));
        List<Version> unpaired = new ArrayList<>();
        for (Version row : added) {
            Deque<Version> matches = waiting.get(key.apply(row));
            if (matches == null || matches.isEmpty()) {
                unpaired.add(row);
            } else {
                paired.accept(matches.remove(), row);
            }
        }
        added.clear();
        added.addAll(unpaired);
        removed.clear();
        waiting.values().forEach(removed::addAll);
    }

    private <T> Value list(List<T> rows, Function<T, Value> value) {
        truncated |= rows.size() > MAX_LISTED;
        return rows.isEmpty()
                ? Value.MISSING
                : Value.list(rows.stream().limit(MAX_LISTED).map(value).toList());
    }

    private static Value value(Version version) {
        return version.row().toValue(MAX_CELL_LENGTH);
    }
}
