package io.trialgate.specs;

import io.trialgate.domain.value.Spec;

/** The options of a database as the environment. */
public final class SqliteSpec extends TypedSpec<SqliteSpec> {
    SqliteSpec(Spec keys) {
        super(keys, SqliteSpec::new);
    }

    /** The path of a SQL script or of a database file, or SQL itself. By default, the database is empty. */
    public SqliteSpec fixture(String fixture) {
        return with("fixture", fixture);
    }
}
