package io.trialgate.adapters.agent.sqlite;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.adapters.agent.fixture.TempFolders;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;
import org.sqlite.JDBC;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.SQLiteLimits;

/** One connection, which can reach no file but its own. */
final class Database implements AutoCloseable {
    private static final String UNPACK_IN = "org.sqlite.tmpdir";
    private static final int MAX_VALUE_LENGTH = 64 << 20;
    private static final long MAX_FILE_SIZE = 2L << 30;
    private static final int STEPS_BETWEEN_CHECKS = 10_000;
    private static final Pattern DRIVER_WORDING = Pattern.compile("(?s)\\[SQLITE_\\w+] [^(]*\\((.*)\\)");
    private static boolean libraryLoaded;

    /** Receives rows one at a time. */
    interface RowReader {
        void read(Row row) throws SQLException;
    }

    private final SQLiteConnection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    /** A running statement ends with an error soon after {@code stop} gives true. It is polled on the statement's thread. */
    Database(Path file, BooleanSupplier stop) throws SQLException {
        loadLibrary();
        SQLiteConfig config = new SQLiteConfig();
        config.enforceForeignKeys(true);
        config.enableLoadExtension(false);
        config.setGetGeneratedKeys(false);
        config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        connection = JDBC.createConnection("jdbc:sqlite:" + file.toUri(), config.toProperties());
        try {
            // VACUUM INTO attaches its target, so this forbids both.
            connection.setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
            connection.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, MAX_VALUE_LENGTH);
            execute("PRAGMA max_page_count = " + MAX_FILE_SIZE / Long.parseLong(text("PRAGMA page_size")));
            ProgressHandler.setHandler(connection, STEPS_BETWEEN_CHECKS, new ProgressHandler() {
                @Override
                protected int progress() {
                    return stop.getAsBoolean() ? 1 : 0;
                }
            });
        } catch (SQLException e) {
            close();
            throw e;
        }
    }

    /** The driver would leave its unpacked library until a normal exit. Once loaded, the file is not needed. */
    private static synchronized void loadLibrary() throws SQLException {
        if (libraryLoaded) {
            return;
        }
        String chosen = System.getProperty(UNPACK_IN);
        try (TempFolders tempFolders =
                new TempFolders(Path.of(requireNonNullElse(chosen, System.getProperty("java.io.tmpdir"))))) {
            System.setProperty(UNPACK_IN, tempFolders.newFolder().toString());
            libraryLoaded = SQLiteJDBCLoader.initialize();
        } catch (Exception e) {
            throw new SQLException(
                    "SQLite's library did not load; set -D" + UNPACK_IN + " to a folder where programs may run: " + e,
                    e);
        } finally {
            if (chosen == null) {
                System.clearProperty(UNPACK_IN);
            } else {
                System.setProperty(UNPACK_IN, chosen);
            }
        }
    }

    /** SQLite's own words, without the driver's. */
    static String cause(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        Matcher wrapped = DRIVER_WORDING.matcher(message);
        return wrapped.matches() ? wrapped.group(1) : message;
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    PreparedStatement prepare(String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    void execute(String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            statement.execute();
        }
    }

    /** The query is kept compiled, unless it fails: the driver may then have discarded it. */
    void query(String sql, List<?> parameters, RowReader reader) throws SQLException {
        PreparedStatement statement = prepared.remove(sql);
        if (statement == null) {
            statement = prepare(sql);
        }
        Row.bind(statement, parameters);
        try (ResultSet rows = statement.executeQuery()) {
            Row.readAll(rows, reader);
        }
        prepared.put(sql, statement);
    }

    List<Row> rows(String sql, Object... parameters) throws SQLException {
        List<Row> rows = new ArrayList<>();
        query(sql, Arrays.asList(parameters), rows::add);
        return rows;
    }

    /** The first cell of a query that always has one. */
    String text(String sql) throws SQLException {
        return rows(sql).get(0).text(0);
    }

    void define(String name, org.sqlite.Function function) throws SQLException {
        org.sqlite.Function.create(connection, name, function);
    }

    /** The listener gets the table's name for most rows that are written; SQLite's update hook leaves some out. */
    void onWrite(Consumer<String> listener) {
        connection.addUpdateListener((type, schema, table, rowid) -> listener.accept(table));
    }

    /** Undoes the open transaction. Some errors have done so already. */
    void rollBack() throws SQLException {
        try {
            execute("ROLLBACK");
        } catch (SQLException e) {
            if (!cause(e).contains("no transaction is active")) {
                throw e;
            }
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            LoggerFactory.getLogger(Database.class).warn("cannot close a database: {}", cause(e));
        }
    }
}
