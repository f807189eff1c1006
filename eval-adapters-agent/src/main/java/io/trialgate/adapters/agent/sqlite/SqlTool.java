package io.trialgate.adapters.agent.sqlite;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.ToolResult;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements of one tool, which run in one transaction. */
record SqlTool(List<SqlStatement> statements) {
    private static final int MAX_ROWS = 10_000;
    private static final long MAX_RESULT_SIZE = 16 << 20;
    private static final List<String> VERBS =
            List.of("SELECT", "WITH", "VALUES", "INSERT", "REPLACE", "UPDATE", "DELETE", "CREATE", "ALTER", "DROP");
    /** SQLITE_ERROR, TOOBIG, CONSTRAINT and MISMATCH: what a call's arguments can cause. */
    private static final Set<Integer> REJECTIONS = Set.of(1, 18, 19, 20);

    /** Throws {@link IllegalArgumentException} unless the SQL is fit for a tool with this schema. */
    static SqlTool of(String sql, Value schema) {
        List<SqlStatement> statements = new ArrayList<>();
        SqlStatement.split(sql, statements::add);
        checkArgument(!statements.isEmpty(), "there is no statement");
        List<String> declared = properties(schema).toList();
        for (SqlStatement statement : statements) {
            statement.requireContained();
            checkArgument(
                    VERBS.contains(statement.verb()),
                    "a tool is already one transaction, whose statements start with one of %s, not %s",
                    String.join(", ", VERBS),
                    Words.quote(statement.verb()));
            for (String parameter : statement.parameters()) {
                checkArgument(parameter.startsWith(":"), "write a parameter as :name, not as %s", parameter);
                checkArgument(
                        declared.contains(parameter.substring(1)),
                        "%s is not among the properties in the tool's parameters%s",
                        parameter,
                        Words.nearest(parameter.substring(1), declared)
                                .map(name -> "; did you mean :" + name + "?")
                                .orElse(""));
            }
        }
        return new SqlTool(List.copyOf(statements));
    }

    private static Stream<String> properties(Value schema) {
        return Stream.concat(
                schema.get("properties").fields().keySet().stream(),
                Stream.of("allOf", "anyOf", "oneOf")
                        .flatMap(key -> schema.get(key).items().stream())
                        .flatMap(SqlTool::properties));
    }

    /** Checks the statements and leaves the database as it was. A statement may need a table that an earlier one makes. */
    void compile(Database database) throws SQLException {
        database.execute("BEGIN");
        try {
            database.execute("PRAGMA defer_foreign_keys = ON");
            for (int i = 0; i < statements.size(); i++) {
                try (PreparedStatement compiled =
                        database.prepare(statements.get(i).text())) {
                    if (statements.get(i).changesSchema() && i < statements.size() - 1) {
                        compiled.execute();
                    }
                }
            }
        } finally {
            database.rollBack();
        }
    }

    /** Throws only if the database is broken or was told to stop. */
    ToolResult call(Database database, Value arguments) throws SQLException {
        database.execute("BEGIN");
        try {
            Value result = run(database, arguments);
            database.execute("COMMIT");
            return ToolResult.of(result);
        } catch (IllegalArgumentException e) {
            database.rollBack();
            return ToolResult.error(String.valueOf(e.getMessage()));
        } catch (SQLException e) {
            database.rollBack();
            if (!REJECTIONS.contains(e.getErrorCode())) {
                throw e;
            }
            return ToolResult.error(Database.cause(e));
        }
    }

    private Value run(Database database, Value arguments) throws SQLException {
        Value rows = Value.MISSING;
        long changed = 0;
        for (SqlStatement statement : statements) {
            try (PreparedStatement compiled = database.prepare(statement.text())) {
                List<@Nullable Object> cells = new ArrayList<>();
                statement.parameters().forEach(name -> cells.add(cell(arguments.get(name.substring(1)))));
                Row.bind(compiled, cells);
                if (compiled.execute()) {
                    rows = read(compiled);
                } else if (!statement.changesSchema()) {
                    changed += compiled.getLargeUpdateCount();
                }
            }
        }
        return rows.isMissing() ? Value.object().put("changed", changed).build() : rows;
    }

    private static Value read(PreparedStatement query) throws SQLException {
        List<Value> rows = new ArrayList<>();
        AtomicLong estimatedBytes = new AtomicLong();
        try (ResultSet results = query.getResultSet()) {
            Row.readAll(results, row -> {
                checkArgument(
                        rows.size() < MAX_ROWS && estimatedBytes.addAndGet(row.estimatedBytes()) <= MAX_RESULT_SIZE,
                        "the result is over the limit of 10,000 rows or 16 MB; ask for less");
                rows.add(row.toValue());
            });
        }
        return Value.list(rows);
    }

    private static @Nullable Object cell(Value argument) {
        return switch (argument.kind()) {
            case MISSING, NULL -> null;
            case BOOLEAN -> argument.isTrue() ? 1L : 0L;
            case NUMBER -> number(argument.number());
            case TEXT -> argument.text();
            case LIST, OBJECT -> argument.toString();
        };
    }

    private static Object number(BigDecimal number) {
        try {
            return number.longValueExact();
        } catch (ArithmeticException notALong) {
            checkArgument(Double.isFinite(number.doubleValue()), "a number is too large for the database");
            return number.doubleValue();
        }
    }
}
