package io.trialgate.adapters.postgres;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pool of connections. A server that has answered once is waited for when it goes away. Thread-safe. */
final class Server implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration CONNECTING = Duration.ofSeconds(5);

    /** No connection, a shutdown, a rolled-back transaction, too many clients, or a standby that is not yet promoted. */
    private static final Pattern PASSING = Pattern.compile("08(?!004)...|57P0[1235]|40...|53300|25006");

    private final Address address;
    private final Outage outage;
    private @Nullable HikariDataSource pool;
    private boolean closed;

    /** What to do with a connection. It may be done again, also after it took effect. */
    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    Server(Address address, Duration patience) {
        this.address = address;
        this.outage = new Outage(patience);
    }

    /** An interrupt is kept for the caller, who may be saving its last results. */
    <T> T call(String action, Work<T> work) {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                long start = System.nanoTime();
                try (Connection connection = pool().getConnection()) {
                    T result = work.on(connection);
                    outage.end();
                    return result;
                } catch (SQLException e) {
                    // The pool's own failures, a timeout or an interrupt, have no state.
                    if (e.getSQLState() != null
                            && !PASSING.matcher(e.getSQLState()).matches()) {
                        throw failure(action, e);
                    } else if (outage.isTooLong(start)) {
                        throw failure("get an answer from", e);
                    }
                    Uninterruptibles.sleepUninterruptibly(PAUSE);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) {
            pool.close();
        }
    }

    private synchronized HikariDataSource pool() {
        if (closed) {
            throw failure("use", new SQLException("it is closed"));
        } else if (pool == null) {
            HikariConfig config = new HikariConfig();
            config.setDataSource(address.source());
            config.setMaximumPoolSize(address.connections());
            config.setMinimumIdle(1);
            config.setConnectionTimeout(CONNECTING.toMillis());
            try {
                pool = new HikariDataSource(config);
            } catch (PoolInitializationException e) {
                throw failure("reach", e);
            }
        }
        return pool;
    }

    private UncheckedIOException failure(String action, Exception failure) {
        SQLException cause = Throwables.getCausalChain(failure).stream()
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .reduce((outer, inner) -> inner)
                .orElseGet(() -> new SQLException(failure));
        String why = cause.getCause() instanceof UnknownHostException
                ? "there is no such host"
                : String.valueOf(cause.getMessage())
                        .replaceAll("(?s)^(FATAL|ERROR): |\\.?( Check that the hostname.*|\n.*|$)", "");
        return new UncheckedIOException(
                "cannot " + action + " the store " + address + ": " + why + cure(cause, why), new IOException(cause));
    }

    private static String cure(SQLException cause, String why) {
        if (why.contains("password")) {
            return "; check the user, and PGPASSWORD or ~/.pgpass";
        } else if (why.contains("SSL")) {
            return "; check sslmode and sslrootcert (for another machine, sslmode is verify-full unless you set it)";
        }
        return switch (String.valueOf(cause.getSQLState())) {
            case "08001", "08006" -> "; check its address, and that PostgreSQL is running";
            case "3D000" -> "; create it with createdb";
            case "42501" -> "; ask its owner to grant that";
            case "42P07" -> "; choose another schema with ?schema=NAME";
            default -> "";
        };
    }
}
