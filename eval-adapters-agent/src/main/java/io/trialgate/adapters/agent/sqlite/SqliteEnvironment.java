package io.trialgate.adapters.agent.sqlite;

import io.trialgate.adapters.agent.fixture.Snapshots;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Gives every attempt its own copy of a database. */
final class SqliteEnvironment implements Environment {
    private static final Pattern SQL_NOT_A_PATH = Pattern.compile("[;\\n]|(?i)^\\s*create\\s+table\\s.*\\)");

    private final Map<String, SqlTool> tools = new ConcurrentHashMap<>();
    private final Snapshots<DatabaseSnapshot> templates;
    private final boolean hasFixture;

    SqliteEnvironment(Options options) {
        Set<Path> answerFiles = options.loading().answerFiles();
        hasFixture = options.has("fixture");
        templates = new Snapshots<>(
                options,
                written -> written.isText()
                        && SQL_NOT_A_PATH.matcher(written.text()).find(),
                (fixture, folder) -> DatabaseSnapshot.take(fixture, folder, tools, answerFiles));
        templates.ofEval(options);
    }

    @Override
    public boolean adopt(String name, Options options) {
        if (!options.has("sql")) {
            return false;
        }
        String sql = options.text("sql");
        try {
            SqlTool tool = SqlTool.of(sql, options.value("parameters"));
            tools.put(name, tool);
            templates.of(Value.MISSING).compile(tool);
        } catch (IllegalArgumentException e) {
            options.problem("sql", "sql of " + name + ": " + e.getMessage());
        } catch (SQLException e) {
            // With no fixture of the eval's, only the cases know the tables.
            if (hasFixture || !Database.cause(e).startsWith("no such table")) {
                options.problem("sql", "sql of " + name + " does not compile: " + Database.cause(e));
            }
        }
        return true;
    }

    @Override
    public String identify(Value fixture) {
        return templates.identify(fixture);
    }

    @Override
    public Instance open(Value fixture) throws Failure, InterruptedException {
        return templates.open(fixture, DatabaseSnapshot::open);
    }

    @Override
    public void close() {
        templates.close();
    }
}
