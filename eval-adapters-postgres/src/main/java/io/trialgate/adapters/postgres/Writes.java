package io.trialgate.adapters.postgres;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** The puts that arrive during one commit share the next. None waits for company. Thread-safe. */
final class Writes {
    private static final int WRITERS = 2;
    private static final int FULL_BYTES = 2 << 20;
    private static final String INSERT = """
            INSERT INTO {schema}.blobs (folder, name, write_id, content)
            SELECT * FROM unnest(?::text[], ?::text[], ?::bigint[], ?::bytea[])
            ON CONFLICT DO NOTHING RETURNING write_id
            """;
    private static final String STANDING = """
            SELECT (SELECT write_id FROM {schema}.blobs WHERE folder = put.folder AND name = put.name)
            FROM unnest(?::text[], ?::text[]) AS put (folder, name)
            """;

    private final Server server;
    private final Layout layout;
    private final Queue<Put> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicLong ids = new AtomicLong(new SecureRandom().nextLong());
    private final Executor writers = writers();

    /** The id tells this put's row from a rival's, even one of the same content. */
    private static final class Put {
        final Key key;
        final long id;
        final byte[] content;
        final CompletableFuture<Boolean> won = new CompletableFuture<>();

        Put(Key key, long id, byte[] content) {
            this.key = key;
            this.id = id;
            this.content = content;
        }
    }

    Writes(Server server, Layout layout) {
        this.server = server;
        this.layout = layout;
    }

    /** Returns when it is committed, whatever interrupts come. */
    boolean put(Key key, byte[] content) {
        Put put = new Put(key, ids.incrementAndGet(), content);
        waiting.add(put);
        writers.execute(this::writeWaiting);
        try {
            return put.won.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw e;
        }
    }

    private void writeWaiting() {
        List<Put> batch = new ArrayList<>();
        long bytes = 0;
        for (Put next; bytes < FULL_BYTES && (next = waiting.poll()) != null; bytes += next.content.length) {
            batch.add(next);
        }
        try {
            Set<Long> stored = batch.isEmpty() ? Set.of() : write(batch);
            batch.forEach(put -> put.won.complete(stored.contains(put.id)));
        } catch (RuntimeException | Error e) {
            batch.forEach(put -> put.won.completeExceptionally(e));
        }
    }

    private Set<Long> write(List<Put> batch) {
        // In one order everywhere, so that two batches cannot wait for each other.
        batch.sort(Comparator.comparing(put -> put.key, Key.ORDER));
        String[] folders = batch.stream().map(put -> put.key.folder()).toArray(String[]::new);
        String[] names = batch.stream().map(put -> put.key.name()).toArray(String[]::new);
        long[] own = batch.stream().mapToLong(put -> put.id).toArray();
        byte[][] contents = batch.stream().map(put -> put.content).toArray(byte[][]::new);
        AtomicBoolean sent = new AtomicBoolean();
        return server.call("write to", connection -> {
            layout.create(connection);
            boolean answerWasLost = sent.getAndSet(true);
            Set<Long> inserted = ids(connection, INSERT, folders, names, own, contents);
            return answerWasLost ? ids(connection, STANDING, folders, names) : inserted;
        });
    }

    private Set<Long> ids(Connection connection, String query, Object... columns) throws SQLException {
        return new HashSet<>(Query.run(connection, layout.sql(query), ResultSet::getLong, columns));
    }

    /** Its threads end when they are idle, so there is nothing to close. */
    private static Executor writers() {
        ThreadPoolExecutor writers = new ThreadPoolExecutor(
                WRITERS,
                WRITERS,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new ThreadFactoryBuilder()
                        .setDaemon(true)
                        .setNameFormat("trialgate-postgres-%d")
                        .build());
        writers.allowCoreThreadTimeOut(true);
        return writers;
    }
}
