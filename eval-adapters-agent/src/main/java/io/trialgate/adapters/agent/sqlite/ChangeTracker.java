package io.trialgate.adapters.agent.sqlite;

import io.trialgate.domain.Change;
import io.trialgate.domain.value.Value;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells what changed in a database. A second connection holds a transaction open, and so still reads the database as it
 * was; only rows that were touched are compared.
 */
final class ChangeTracker {
    private static final String SCHEMA_VERSION = "PRAGMA main.schema_version";

    /** It changes when another connection commits, which no trigger of ours sees. */
    private static final String DATA_VERSION = "PRAGMA main.data_version";

    private final Database live;
    private final Database earlier;
    private final TouchedRows touchedRows;
    private SortedMap<String, Table> tables;
    private String schemaVersion;
    private String dataVersion;
    private boolean unwatched;

    ChangeTracker(Database live, Database earlier) throws SQLException {
        this.live = live;
        this.earlier = earlier;
        tables = Table.readAll(live);
        touchedRows = TouchedRows.in(live);
        touchedRows.watch(tables);
        dataVersion = live.text(DATA_VERSION);
        schemaVersion = beginSnapshot();
    }

    /** Call this before DROP or ALTER, which would remove the triggers or trip over them. */
    void beforeSchemaChange() throws SQLException {
        unwatched = true;
        touchedRows.dropTriggers();
    }

    List<Change> changes() throws SQLException {
        String before = dataVersion;
        dataVersion = live.text(DATA_VERSION);
        unwatched |= !dataVersion.equals(before);
        boolean newSchema = unwatched || !live.text(SCHEMA_VERSION).equals(schemaVersion);
        SortedMap<String, Table> now = newSchema ? Table.readAll(live) : tables;
        SortedSet<String> names = new TreeSet<>(tables.keySet());
        names.addAll(now.keySet());
        List<Change> changes = new ArrayList<>();
        for (String name : names) {
            Value detail = compare(name, tables.get(name), now.get(name));
            if (!detail.fields().isEmpty()) {
                changes.add(new Change(name, detail));
            }
        }
        tables = now;
        if (newSchema) {
            touchedRows.watch(now);
        }
        unwatched = false;
        touchedRows.forget();
        earlier.rollBack();
        schemaVersion = beginSnapshot();
        return changes;
    }

    /** A transaction sees the database as it is at its first read. */
    private String beginSnapshot() throws SQLException {
        earlier.execute("BEGIN");
        return earlier.text(SCHEMA_VERSION);
    }

    private Value compare(String name, @Nullable Table was, @Nullable Table is) throws SQLException {
        if (Stream.of(was, is).allMatch(table -> table == null || table.type().equals("shadow"))) {
            return Value.MISSING;
        }
        boolean redefined = !definition(was).equals(definition(is));
        boolean whole = redefined || unwatched || touchedRows.needsFullScan(name);
        if (!whole && touchedRows.of(name).isEmpty()) {
            return Value.MISSING;
        }
        RowChanges rows = new RowChanges();
        Set<TouchedRows.Touch> where = whole ? null : touchedRows.of(name);
        unmatched(earlier, was, live, is, where, rows::removed);
        unmatched(live, is, earlier, was, where, rows::added);
        Value.Builder detail = rows.toValue().toBuilder();
        if (redefined) {
            detail.put(
                    "schema",
                    Value.object()
                            .put("before", definition(was))
                            .put("after", definition(is))
                            .build());
        }
        return detail.build();
    }

    /** Reports the rows of one side that the other does not hold as they are; of the whole table if {@code where} is null. */
    private static void unmatched(
            Database side,
            @Nullable Table table,
            Database otherSide,
            @Nullable Table other,
            @Nullable Set<TouchedRows.Touch> where,
            BiConsumer<Table, Row> report)
            throws SQLException {
        if (table == null || !table.hasRows()) {
            return;
        }
        String lookUp = other != null && other.hasRows() && other.storageKey().equals(table.storageKey())
                ? other.select(other.storageKey())
                : null;
        Database.RowReader check = row -> {
            if (lookUp == null
                    || !otherSide
                            .rows(lookUp, row.after(table.width(row)).toArray())
                            .contains(row)) {
                report.accept(table, row);
            }
        };
        if (where == null) {
            side.query(table.select(), List.of(), check);
            return;
        }
        Set<List<@Nullable Object>> seen = new HashSet<>();
        for (TouchedRows.Touch touch : where) {
            side.query(table.select(touch.key()), touch.values(), row -> {
                if (seen.add(new ArrayList<>(row.after(table.width(row))))) {
                    check.read(row);
                }
            });
        }
    }

    private static Value definition(@Nullable Table table) {
        return table == null ? Value.NULL : Value.of(table.definition());
    }
}
