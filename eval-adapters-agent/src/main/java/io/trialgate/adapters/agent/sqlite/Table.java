package io.trialgate.adapters.agent.sqlite;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A table or view, as the schema has it.
 *
 * @param type {@code table}, {@code view}, {@code virtual}, or {@code shadow} for a virtual table's storage
 * @param definition the SQL that made it, its indexes and its triggers
 * @param primaryKey the declared one, if any
 * @param keys what finds one row: first what it is stored under, then each unique index
 * @param hasOtherKeys whether a unique index is partial or on an expression, and so not among the keys
 */
record Table(
        String name, String type, String definition, List<String> primaryKey, List<Key> keys, boolean hasOtherKeys) {
    /** Quoted columns, and the condition that finds a row by their values. */
    record Key(List<String> columns, String condition) {}

    static SortedMap<String, Table> readAll(Database database) throws SQLException {
        Map<String, String> definitions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Row row : database.rows(
                "SELECT tbl_name, sql FROM main.sqlite_schema WHERE sql NOT NULL ORDER BY type <> 'table', name")) {
            definitions.merge(row.text(0), row.text(1), (first, next) -> first + ";\n" + next);
        }
        SortedMap<String, Table> tables = new TreeMap<>();
        for (Row row : database.rows("PRAGMA main.table_list")) {
            String name = row.text(1);
            if (!name.startsWith("sqlite_")) {
                boolean hasRowid = row.text(4).equals("0");
                tables.put(name, read(database, name, row.text(2), definitions.getOrDefault(name, ""), hasRowid));
            }
        }
        return tables;
    }

    private static Table read(Database database, String name, String type, String definition, boolean hasRowid)
            throws SQLException {
        if (type.equals("view") || type.equals("shadow")) {
            return new Table(name, type, definition, List.of(), List.of(), false);
        }
        List<String> primaryKey = new ArrayList<>();
        List<String> rowids = new ArrayList<>(List.of("rowid", "_rowid_", "oid"));
        for (Row column : database.rows("SELECT name, pk FROM pragma_table_xinfo(?, 'main') ORDER BY pk", name)) {
            rowids.removeIf(column.text(0)::equalsIgnoreCase);
            if (!column.text(1).equals("0")) {
                primaryKey.add(column.text(0));
            }
        }
        List<Key> keys = new ArrayList<>();
        if (hasRowid) {
            if (rowids.isEmpty()) {
                throw new SQLException(name + " has columns named rowid, _rowid_ and oid; rename one of them");
            }
            keys.add(new Key(List.of(rowids.get(0)), rowids.get(0) + " = ?"));
        }
        boolean hasOtherKeys = false;
        for (Row index : database.rows(
                "SELECT name, partial FROM pragma_index_list(?, 'main') WHERE \"unique\" ORDER BY origin <> 'pk'",
                name)) {
            List<Row> parts =
                    database.rows("SELECT name, coll FROM pragma_index_xinfo(?, 'main') WHERE key", index.text(0));
            if (index.text(1).equals("0")
                    && parts.stream().allMatch(part -> part.cells().get(0) != null)) {
                keys.add(key(parts));
            } else {
                hasOtherKeys = true;
            }
        }
        return new Table(name, type, definition, primaryKey, keys, hasOtherKeys);
    }

    private static Key key(List<Row> parts) {
        return new Key(
                parts.stream().map(part -> Database.quote(part.text(0))).toList(),
                parts.stream()
                        .map(part -> Database.quote(part.text(0)) + " = ? COLLATE " + Database.quote(part.text(1)))
                        .collect(joining(" AND ")));
    }

    boolean hasRows() {
        return !keys.isEmpty();
    }

    Key storageKey() {
        return keys.get(0);
    }

    /** Selects every column, and then the storage key. */
    String select() {
        return "SELECT *, " + String.join(", ", storageKey().columns()) + " FROM main." + Database.quote(name);
    }

    String select(Key key) {
        return select() + " WHERE " + key.condition();
    }

    /** Of a row that {@link #select} gave, how many cells are the table's own. */
    int width(Row selected) {
        return selected.cells().size() - storageKey().columns().size();
    }

    /** By primary key, and else as inserted. */
    String selectInOrder() {
        return "SELECT * FROM main." + Database.quote(name) + " ORDER BY "
                + Stream.concat(primaryKey.stream().map(Database::quote), storageKey().columns().stream())
                        .collect(joining(", "));
    }
}
