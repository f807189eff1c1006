package io.trialgate.adapters.agent.sqlite;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.Codes;

/**
 * Notes where rows may have changed, through temporary triggers that write nothing. SQLite's update hook would miss
 * tables without a rowid and a DELETE with no WHERE.
 *
 * <p>No trigger fires for a row that REPLACE removes, unless recursive triggers are on, which would change what a
 * fixture's own triggers do. So a written row's unique values are noted too, and find the row that held them before.
 */
final class TouchedRows extends org.sqlite.Function {
    private static final String FUNCTION = "trialgate_touch";
    private static final int MAX_PER_TABLE = 20_000;
    /** An FTS3 table removes its last row in a way that no hook sees. */
    private static final Pattern FTS3 = Pattern.compile("(?i)\\bfts3\\b");

    /** The values of one of a table's keys. */
    record Touch(Table.Key key, List<@Nullable Object> values) {}

    private final Database database;
    private final List<Table> watched = new ArrayList<>();
    private final List<String> triggers = new ArrayList<>();
    private final Map<String, Set<Touch>> touched = new HashMap<>();
    private final Set<String> anywhere = new HashSet<>();
    private final Map<String, String> ownersByStorage = new HashMap<>();
    private final Set<String> unwatchable = new HashSet<>();

    private TouchedRows(Database database) {
        this.database = database;
    }

    static TouchedRows in(Database database) throws SQLException {
        TouchedRows touchedRows = new TouchedRows(database);
        database.define(FUNCTION, touchedRows);
        // A virtual table takes no triggers, and one on the tables that store it can crash SQLite.
        database.onWrite(table ->
                Optional.ofNullable(touchedRows.ownersByStorage.get(table)).ifPresent(touchedRows.anywhere::add));
        return touchedRows;
    }

    void watch(Map<String, Table> tables) throws SQLException {
        dropTriggers();
        watched.clear();
        ownersByStorage.clear();
        unwatchable.clear();
        for (Table table : tables.values()) {
            if (table.type().equals("table")) {
                watchKeys(table);
            } else if (table.type().equals("shadow")) {
                String owner = table.name().substring(0, table.name().lastIndexOf('_'));
                ownersByStorage.put(table.name(), owner);
            } else if (table.type().equals("virtual")
                    && FTS3.matcher(table.definition()).find()) {
                unwatchable.add(table.name());
            }
        }
    }

    private void watchKeys(Table table) throws SQLException {
        watched.add(table);
        String old = touch(table, 0, "OLD.");
        String written = table.hasOtherKeys()
                ? FUNCTION + "(" + (watched.size() - 1) + ")"
                : IntStream.range(0, table.keys().size())
                        .mapToObj(key -> touch(table, key, "NEW."))
                        .collect(joining(", "));
        trigger("BEFORE DELETE", table, old);
        trigger("AFTER UPDATE", table, old + ", " + written);
        trigger("AFTER INSERT", table, written);
    }

    private String touch(Table table, int key, String row) {
        return table.keys().get(key).columns().stream()
                .map(column -> row + column)
                .collect(joining(", ", FUNCTION + "(" + (watched.size() - 1) + ", " + key + ", ", ")"));
    }

    private void trigger(String event, Table table, String calls) throws SQLException {
        String name = FUNCTION + triggers.size();
        database.execute("CREATE TEMP TRIGGER " + name + " " + event + " ON main." + Database.quote(table.name())
                + " BEGIN SELECT " + calls + "; END");
        triggers.add(name);
    }

    /** Until the next {@link #watch}, anything may change unseen. */
    void dropTriggers() throws SQLException {
        for (String trigger : triggers) {
            database.execute("DROP TRIGGER IF EXISTS temp." + trigger);
        }
        triggers.clear();
    }

    /** Called with a table's number, a key's number and its values; or with the table alone, for anywhere in it. */
    @Override
    protected void xFunc() throws SQLException {
        Table table = watched.get(value_int(0));
        Set<Touch> touchedRows = touched.computeIfAbsent(table.name(), name -> new LinkedHashSet<>());
        if (args() == 1 || touchedRows.size() == MAX_PER_TABLE) {
            anywhere.add(table.name());
            return;
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 2; i < args(); i++) {
            values.add(cell(i));
        }
        touchedRows.add(new Touch(table.keys().get(value_int(1)), values));
    }

    private @Nullable Object cell(int argument) throws SQLException {
        return switch (value_type(argument)) {
            case Codes.SQLITE_INTEGER -> value_long(argument);
            case Codes.SQLITE_FLOAT -> value_double(argument);
            case Codes.SQLITE_TEXT -> value_text(argument);
            case Codes.SQLITE_BLOB -> ByteBuffer.wrap(requireNonNullElse(value_blob(argument), new byte[0]));
            default -> null;
        };
    }

    boolean needsFullScan(String table) {
        return anywhere.contains(table) || unwatchable.contains(table);
    }

    Set<Touch> of(String table) {
        return touched.getOrDefault(table, Set.of());
    }

    void forget() {
        touched.clear();
        anywhere.clear();
    }
}
