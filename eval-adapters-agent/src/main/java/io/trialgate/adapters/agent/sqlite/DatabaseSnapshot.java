package io.trialgate.adapters.agent.sqlite;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.agent.fixture.FileDigest;
import io.trialgate.adapters.agent.fixture.Fixture;
import io.trialgate.adapters.agent.fixture.Snapshots;
import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The database that a fixture describes, as one file that instances copy. */
record DatabaseSnapshot(Path file, String digest, Map<String, SqlTool> tools) implements Snapshots.Snapshot {
    private static final byte[] HEADER = "SQLite format 3\0".getBytes(UTF_8);
    private static final int MAX_SCRIPT_SIZE = 64 << 20;
    private static final long MAX_DATABASE_SIZE = 1 << 30;
    private static final Duration MAX_SETUP_LENGTH = Duration.ofMinutes(1);

    static DatabaseSnapshot take(Fixture fixture, Path folder, Map<String, SqlTool> tools, Set<Path> answerFiles)
            throws IOException {
        Path file = folder.resolve("template.db");
        Path source = fixture.path();
        String name = source == null ? "the fixture" : source.toString();
        try {
            if (source != null && isDatabase(source)) {
                return new DatabaseSnapshot(file, copy(source, file, answerFiles), tools);
            }
            String script = source == null ? fixture.content().text() : TextFiles.read(source, MAX_SCRIPT_SIZE);
            return new DatabaseSnapshot(file, run(script, name, file), tools);
        } catch (SQLException e) {
            throw new IllegalArgumentException(name + " cannot be used: " + Database.cause(e), e);
        }
    }

    private static boolean isDatabase(Path source) throws IOException {
        checkArgument(Files.isRegularFile(source), "%s is neither a SQL script nor a database file", source);
        try (InputStream in = Files.newInputStream(source)) {
            return Arrays.equals(in.readNBytes(HEADER.length), HEADER);
        }
    }

    /** SQLite never opens the user's file, since even a reader writes beside it. Its logs are played into the copy. */
    private static String copy(Path source, Path file, Set<Path> answerFiles) throws IOException, SQLException {
        for (String suffix : List.of("", "-wal", "-journal")) {
            Path part = Path.of(source + suffix);
            if (Files.exists(part)) {
                checkArgument(Files.size(part) <= MAX_DATABASE_SIZE, "%s is larger than the limit of 1 GB", part);
                answerFiles.add(part);
                try (InputStream in = Files.newInputStream(part)) {
                    Files.copy(in, Path.of(file + suffix));
                }
            }
        }
        try (Database database = connect(file)) {
            String verdict = database.text("PRAGMA quick_check(1)");
            checkArgument(verdict.equals("ok"), "%s is damaged: %s", source, verdict);
            finish(database);
        }
        return FileDigest.of(file);
    }

    /** The digest is of the script's words, so comments and layout do not count. */
    private static String run(String script, String name, Path file) throws SQLException {
        MessageDigest digest = Sha256.start();
        try (Database database = connect(file)) {
            database.execute("PRAGMA journal_mode = MEMORY");
            SqlStatement.split(script, statement -> {
                digest.update((String.join("\0", statement.tokens()) + "\0\0").getBytes(UTF_8));
                run(statement, name, database);
            });
            try {
                database.execute("BEGIN");
            } catch (SQLException e) {
                throw new IllegalArgumentException(name + " leaves a transaction open; end it with COMMIT", e);
            }
            database.rollBack();
            finish(database);
        }
        return Sha256.finish(digest);
    }

    private static void run(SqlStatement statement, String name, Database database) {
        try {
            statement.requireContained();
            // VACUUM changes no content, and needs ATTACH.
            if (!statement.verb().equals("VACUUM")) {
                database.execute(statement.text());
            }
        } catch (SQLException | IllegalArgumentException e) {
            String cause = e instanceof SQLException sql ? Database.cause(sql) : String.valueOf(e.getMessage());
            throw new IllegalArgumentException(
                    name + ":" + statement.line() + ": "
                            + (cause.equals("interrupted")
                                    ? "stopped; a script has " + Words.time(MAX_SETUP_LENGTH) + " to run"
                                    : cause),
                    e);
        }
    }

    /** With a write-ahead log, a second connection can go on reading an instance as it was before a call. */
    private static void finish(Database database) throws SQLException {
        database.execute("PRAGMA journal_mode = WAL");
        Table.readAll(database);
    }

    private static Database connect(Path file) throws SQLException {
        long deadline = System.nanoTime() + MAX_SETUP_LENGTH.toNanos();
        return new Database(
                file,
                () -> System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted());
    }

    void compile(SqlTool tool) throws SQLException {
        try (Database database = connect(file)) {
            tool.compile(database);
        }
    }

    Environment.Instance open(TempFolders.Folder folder) throws IOException {
        try {
            return new SqliteInstance(Files.copy(file, folder.path().resolve("state.db")), folder, tools);
        } catch (SQLException e) {
            throw new IOException(Database.cause(e), e);
        }
    }
}
