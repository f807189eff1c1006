package io.trialgate.adapters.agent.sqlite;

import static io.trialgate.adapters.agent.fixture.Environments.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.adapters.agent.fixture.Environments;
import io.trialgate.adapters.agent.fixture.FileDigest;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.ToolResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteEnvironmentTest {
    private static final String TABLE = "CREATE TABLE t(a UNIQUE, b);";
    private static final String ENDLESS = "WITH RECURSIVE n(a) AS (SELECT 1 UNION ALL SELECT a + 1 FROM n) ";
    private final Environments environments = new Environments();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        environments.close();
    }

    private Environment.Instance open(String fixture, String... tools) throws Exception {
        return environments.load(folder, "sqlite", fixture, tools).open(Value.MISSING);
    }

    @Test
    void bindsArgumentsAndReturnsRowsOrACount() throws Exception {
        try (var instance = open(
                TABLE,
                "INSERT INTO t(b, a) VALUES (:b, :a); -- :c",
                "SELECT ':c;' x, x'01' x, x'' e FROM t WHERE a = :a")) {
            assertThat(instance.call("0", json("{'a':9007199254740993,'b':{'k':[1]}}"))
                            .value())
                    .isEqualTo(json("{'changed':1}"));
            instance.call("0", Value.from(Map.of("a", "'); DROP TABLE t; --")));
            assertThat(instance.state("t"))
                    .isEqualTo(Value.from(List.of(
                            Map.of("a", 9007199254740993L, "b", "{\"k\":[1]}"),
                            Map.of("a", "'); DROP TABLE t; --", "b", Value.NULL))));
            assertThat(instance.call("1", json("{'a':9007199254740993}")).value())
                    .isEqualTo(json("[{'x':':c;','x:2':{'base64':'AQ=='},'e':{'base64':''}}]"));
            assertThat(instance.call("1", json("{'a':0}")).value()).isEqualTo(json("[]"));
            assertThat(instance.state("absent")).isEqualTo(Value.MISSING);
            assertThat(instance.workdir().orElseThrow()).isEmptyDirectory();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "INSERT INTO t VALUES (1, 2) | UNIQUE constraint failed: t.a",
                "INSERT OR ROLLBACK INTO t VALUES (1, 2) | UNIQUE constraint failed: t.a",
                "INSERT INTO child VALUES (5) | FOREIGN KEY constraint failed",
                "SELECT json(char(123)) | malformed JSON",
                ENDLESS + "SELECT a FROM n | the result is over the limit"
            })
    void aRejectedStatementUndoesTheWholeCall(String sql, String error) throws Exception {
        try (var instance = open(
                TABLE + "CREATE TABLE child(a REFERENCES t(a) DEFERRABLE INITIALLY DEFERRED)",
                "INSERT INTO t VALUES (1, 1);" + sql)) {
            ToolResult result = instance.call("0", Value.MISSING);
            assertThat(result.failed()).isTrue();
            assertThat(result.text()).startsWith("Error: " + error);
            assertThat(instance.state("t").items()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT :c | :c is not among the properties",
                "SELECT ? | write a parameter as :name",
                "SELECT 1; SELECT z FROM t | does not compile: no such column: z",
                "SELECT * FROM absent | no such table",
                "ATTACH :a AS other | ATTACH and VACUUM INTO",
                "VACUUM INTO :a | ATTACH and VACUUM INTO",
                "SELECT load_extension(:a) | extensions cannot be loaded",
                "COMMIT | already one transaction",
                "PRAGMA foreign_keys = OFF | already one transaction",
                "-- nothing | there is no statement"
            })
    void refusesBadToolsAtLoad(String sql, String message) {
        assertThatThrownBy(() -> environments.load(folder, "sqlite", TABLE, sql))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "INSERT INTO u VALUES (1) | a.sql:3: no such table: u",
                "ATTACH ':memory:' AS other | a.sql:3: ATTACH",
                "BEGIN | leaves a transaction open"
            })
    void refusesBadScriptsAtLoad(String sql, String message) throws Exception {
        Files.writeString(folder.resolve("a.sql"), TABLE + "\n-- next\n" + sql);
        assertThatThrownBy(() -> environments.load(folder, "sqlite", "a.sql"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aToolThatDoesNotFitACasesFixtureIsNotTheAgentsFault() throws Exception {
        Environment environment = environments.load(folder, "sqlite", Value.NULL, "SELECT * FROM t");
        try (var fitting = environment.open(Value.of(TABLE));
                var empty = environment.open(Value.MISSING)) {
            assertThat(fitting.call("0", Value.MISSING).failed()).isFalse();
            assertThatThrownBy(() -> empty.call("0", Value.MISSING))
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("no such table");
        }
    }

    @Test
    void aScriptRunsOnce() throws Exception {
        Environment environment = environments.load(folder, "sqlite", "CREATE TABLE t AS SELECT random();");
        try (var first = environment.open(Value.MISSING);
                var second = environment.open(Value.MISSING)) {
            assertThat(first.state("t").items())
                    .hasSize(1)
                    .isEqualTo(second.state("t").items());
        }
    }

    @Test
    void aDatabaseFileIsReadWithItsLogAndNeverChanged() throws Exception {
        Path file = folder.resolve("my shop?.db");
        try (Database writer = new Database(file, () -> false)) {
            for (String sql : List.of("PRAGMA journal_mode = WAL", TABLE, "INSERT INTO t VALUES (1, 2)")) {
                writer.execute(sql);
            }
            String before = FileDigest.of(file) + FileDigest.of(Path.of(file + "-wal"));
            try (var instance = open("my shop?.db", "DELETE FROM t RETURNING *")) {
                assertThat(instance.call("0", Value.MISSING).value()).isEqualTo(json("[{'a':1,'b':2}]"));
            }
            assertThat(FileDigest.of(file) + FileDigest.of(Path.of(file + "-wal")))
                    .isEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEndlessQueryEndsOnInterruptOrClose(boolean interrupt) throws Exception {
        try (var instance = open(TABLE, "INSERT INTO t VALUES (1, 1);" + ENDLESS + "SELECT count(*) FROM n")) {
            FutureTask<ToolResult> call = new FutureTask<>(() -> instance.call("0", Value.MISSING));
            Thread caller = new Thread(call);
            caller.start();
            assertThatThrownBy(() -> call.get(100, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            if (interrupt) {
                caller.interrupt();
                assertThatThrownBy(call::get).hasCauseInstanceOf(InterruptedException.class);
                assertThat(instance.changes()).isEmpty();
            } else {
                instance.close();
                assertThatThrownBy(call::get).hasCauseInstanceOf(Failure.class);
                assertThatThrownBy(instance::changes).isInstanceOf(Failure.class);
            }
        }
    }
}
