package io.trialgate.adapters.agent.sqlite;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.Change;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TextFiles;
import io.trialgate.ports.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt's database. */
final class SqliteInstance implements Environment.Instance {
    private static final long MAX_STATE_SIZE = 128 << 20;

    private final TempFolders.Folder folder;
    private final Map<String, SqlTool> tools;
    private final Database live;
    private final Database earlier;
    private final ChangeTracker tracker;
    private volatile boolean closing;
    /** Only a call is interrupted: what it changed must still be readable afterwards. */
    private boolean calling;

    private boolean schemaTouched;
    private @Nullable Path workdir;

    SqliteInstance(Path file, TempFolders.Folder folder, Map<String, SqlTool> tools) throws SQLException {
        this.folder = folder;
        this.tools = tools;
        live = new Database(file, this::mustStop);
        Database second = null;
        try {
            second = new Database(file, this::mustStop);
            tracker = new ChangeTracker(live, second);
        } catch (SQLException e) {
            Stream.of(second, live).filter(Objects::nonNull).forEach(Database::close);
            throw e;
        }
        earlier = second;
    }

    private boolean mustStop() {
        return closing
                || folder.isClosed()
                || (calling && Thread.currentThread().isInterrupted());
    }

    @Override
    public synchronized ToolResult call(String name, Value arguments) throws Failure, InterruptedException {
        SqlTool tool = requireNonNull(tools.get(name), name);
        try {
            requireOpen();
            if (tool.statements().stream().anyMatch(SqlStatement::dropsOrAlters)) {
                tracker.beforeSchemaChange();
            }
            calling = true;
            ToolResult result = tool.call(live, arguments);
            if (!result.failed()) {
                schemaTouched |= tool.statements().stream().anyMatch(SqlStatement::changesSchema);
            } else if (!schemaTouched) {
                // SQL that does not fit a case's fixture is the eval's mistake, and not the agent's.
                tool.compile(live);
            }
            return result;
        } catch (SQLException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw failure("the tool " + name + " could not run", e);
        } finally {
            calling = false;
        }
    }

    @Override
    public synchronized List<Change> changes() throws Failure {
        try {
            requireOpen();
            return tracker.changes();
        } catch (SQLException e) {
            throw failure("cannot tell what changed in the database", e);
        }
    }

    @Override
    public Value state() {
        return read(name -> true);
    }

    @Override
    public Value state(String table) {
        return read(table::equals).get(table);
    }

    @Override
    public Snapshot snapshot() {
        return new Snapshot(state(), true);
    }

    private synchronized Value read(Predicate<String> wanted) {
        Value.Builder state = Value.object();
        AtomicLong estimatedBytes = new AtomicLong();
        try {
            requireOpen();
            for (Table table : Table.readAll(live).values()) {
                if (table.hasRows() && wanted.test(table.name())) {
                    List<Value> rows = new ArrayList<>();
                    live.query(table.selectInOrder(), List.of(), row -> {
                        checkState(
                                estimatedBytes.addAndGet(row.estimatedBytes()) <= MAX_STATE_SIZE,
                                "the state is over the limit of 128 MB at the table %s; grade a smaller table",
                                table.name());
                        rows.add(row.toValue());
                    });
                    state.put(table.name(), Value.list(rows));
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException("cannot read the database: " + Database.cause(e), e);
        }
        return state.build();
    }

    @Override
    public synchronized Optional<Path> workdir() {
        try {
            if (workdir == null) {
                workdir = Files.createDirectory(folder.path().resolve("work"));
            }
            return Optional.of(workdir);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a folder to work in: " + TextFiles.cause(e), e);
        }
    }

    @Override
    public void close() {
        closing = true;
        synchronized (this) {
            earlier.close();
            live.close();
        }
        folder.close();
    }

    private void requireOpen() throws SQLException {
        if (closing || folder.isClosed()) {
            throw new SQLException("the environment has been closed");
        }
    }

    private static Failure failure(String what, SQLException cause) {
        return Failure.environment(what + ": " + Database.cause(cause)).withoutRetry();
    }
}
