package io.trialgate.adapters.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs a statement in a transaction of its own. It sets nothing for the session, which a pooler gives to others. */
final class Query {
    /**
     * Keeps the planner to the primary key, also when its statistics date from a small table. The driver sends this
     * with the statement, in one round trip and one transaction. SET LOCAL would do the same, but logs a warning.
     */
    private static final String LOCAL_SETTINGS = """
            SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                   set_config('jit', 'off', true);
            """;

    /** Reads a value of the current row, as {@code ResultSet::getString} does. */
    interface Column<T> {
        T of(ResultSet row, int index) throws SQLException;
    }

    private Query() {}

    /** The first column of the rows that the statement returns. */
    static <T> List<T> run(Connection connection, String sql, Column<T> column, Object... parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(LOCAL_SETTINGS + sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            statement.execute();
            // Skips the row that the settings return.
            statement.getMoreResults();
            List<T> found = new ArrayList<>();
            try (ResultSet rows = statement.getResultSet()) {
                while (rows.next()) {
                    found.add(column.of(rows, 1));
                }
            }
            return found;
        }
    }
}
