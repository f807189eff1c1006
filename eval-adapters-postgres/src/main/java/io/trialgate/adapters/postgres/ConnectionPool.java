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

/** A pool of connections. Once the server has answered, calls are retried through a short outage. Thread-safe. */
final class ConnectionPool implements AutoCloseable {
    private static final Duration RETRY_DELAY = Duration.ofMillis(200);
    private static final Duration CONNECTION_TIMEOUT = Duration.ofSeconds(5);

    /** No connection, a shutdown, a rolled-back transaction, too many clients, or a standby that is not yet promoted. */
    private static final Pattern TRANSIENT = Pattern.compile("08(?!004)...|57P0[1235]|40...|53300|25006");

    private final Address address;
    private final OutageTimer outage;
    private @Nullable HikariDataSource pool;
    private boolean closed;

    /** Work on a connection. It may be retried, even after it took effect. */
    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    ConnectionPool(Address address, Duration longestOutage) {
        this.address = address;
        this.outage = new OutageTimer(longestOutage);
    }

    /**
     * Runs the work with retries. An interrupt is deferred until it ends, since the caller may be saving its last
     * results.
     */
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
                            && !TRANSIENT.matcher(e.getSQLState()).matches()) {
                        throw failure(action, e);
                    } else if (outage.isTooLong(start)) {
                        throw failure("get an answer from", e);
                    }
                    Uninterruptibles.sleepUninterruptibly(RETRY_DELAY);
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
            config.setConnectionTimeout(CONNECTION_TIMEOUT.toMillis());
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
                "cannot " + action + " the store " + address + ": " + why + advice(cause, why), new IOException(cause));
    }

    private static String advice(SQLException cause, String why) {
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
