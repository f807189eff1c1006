package io.trialgate.adapters.postgres;

import io.trialgate.ports.InvalidInputException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The store's tables. The first write creates them, so a reader needs no right to create tables. Thread-safe. */
final class Tables {
    private static final int VERSION = 1;
    private static final String CREATE = """
            CREATE TABLE {schema}.blobs (
              folder text COLLATE "C",
              name text COLLATE "C",
              write_id bigint NOT NULL,
              content bytea NOT NULL,
              PRIMARY KEY (folder, name));
            CREATE TABLE {schema}.layout (version integer PRIMARY KEY);
            DO $$ BEGIN
              EXECUTE 'ALTER TABLE {schema}.blobs ALTER content SET COMPRESSION lz4';
            EXCEPTION WHEN feature_not_supported OR syntax_error THEN NULL;
            END $$;
            INSERT INTO {schema}.layout VALUES (%s)
            """.formatted(VERSION);

    private final Address address;
    private volatile boolean found;

    Tables(Address address) {
        this.address = address;
    }

    /** Puts the schema's name in the place of {@code {schema}}. */
    String sql(String template) {
        return template.replace("{schema}", '"' + address.schema() + '"');
    }

    /** True if the tables exist. Throws if they are of another version. */
    boolean exists(Connection connection) throws SQLException {
        if (!found) {
            found = isStored(connection);
        }
        return found;
    }

    void create(Connection connection) throws SQLException {
        if (exists(connection)) {
            return;
        }
        // If this fails, the pool rolls it back.
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            // At a stricter level, tables that were made while this waited for the lock would stay unseen.
            statement.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
            statement.execute("SELECT pg_advisory_xact_lock(" + ("trialgate " + address.schema()).hashCode() + ")");
            if (!isStored(connection)) {
                // IF NOT EXISTS would ask for the right to create one even if it is there.
                if (count(connection, "pg_namespace WHERE nspname") == 0) {
                    statement.execute(sql("CREATE SCHEMA {schema}"));
                }
                statement.execute(sql(CREATE));
            }
        }
        connection.commit();
        connection.setAutoCommit(true);
    }

    private boolean isStored(Connection connection) throws SQLException {
        if (count(connection, "pg_tables WHERE tablename = 'layout' AND schemaname") == 0) {
            return false;
        }
        int version = number(connection, sql("SELECT max(version) FROM {schema}.layout"));
        if (version != VERSION) {
            throw new InvalidInputException("the tables of the store " + address + " have version " + version
                    + ", and this Trialgate reads version " + VERSION
                    + (version > VERSION ? ". Upgrade Trialgate" : "; choose another schema with ?schema=NAME"));
        }
        return true;
    }

    /** Counts the rows of a system catalog that name this schema. The argument ends with the column to compare. */
    private int count(Connection connection, String catalogAndColumn) throws SQLException {
        return number(connection, "SELECT count(*) FROM " + catalogAndColumn + " = '" + address.schema() + "'");
    }

    private static int number(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getInt(1);
        }
    }
}
