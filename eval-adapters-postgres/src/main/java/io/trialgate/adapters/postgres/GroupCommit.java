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

/** Writes blobs. Puts that arrive during one commit share the next, and a lone put is not delayed. Thread-safe. */
final class GroupCommit {
    private static final int WRITERS = 2;
    private static final int BATCH_BYTES = 2 << 20;
    private static final String INSERT = """
            INSERT INTO {schema}.blobs (folder, name, write_id, content)
            SELECT * FROM unnest(?::text[], ?::text[], ?::bigint[], ?::bytea[])
            ON CONFLICT DO NOTHING RETURNING write_id
            """;
    private static final String STORED_IDS = """
            SELECT (SELECT write_id FROM {schema}.blobs WHERE folder = put.folder AND name = put.name)
            FROM unnest(?::text[], ?::text[]) AS put (folder, name)
            """;

    private final ConnectionPool pool;
    private final Tables tables;
    private final Queue<Put> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicLong ids = new AtomicLong(new SecureRandom().nextLong());
    private final Executor writers = writers();

    /** A pending write. Its id tells its row from another writer's, even if their content is the same. */
    private static final class Put {
        final BlobKey key;
        final long id;
        final byte[] content;
        final CompletableFuture<Boolean> inserted = new CompletableFuture<>();

        Put(BlobKey key, long id, byte[] content) {
            this.key = key;
            this.id = id;
            this.content = content;
        }
    }

    GroupCommit(ConnectionPool pool, Tables tables) {
        this.pool = pool;
        this.tables = tables;
    }

    /** Waits for the commit, even if interrupted. Returns false if the name is taken. */
    boolean put(BlobKey key, byte[] content) {
        Put put = new Put(key, ids.incrementAndGet(), content);
        waiting.add(put);
        writers.execute(this::writeWaiting);
        try {
            return put.inserted.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw e;
        }
    }

    private void writeWaiting() {
        List<Put> batch = new ArrayList<>();
        long bytes = 0;
        for (Put next; bytes < BATCH_BYTES && (next = waiting.poll()) != null; bytes += next.content.length) {
            batch.add(next);
        }
        try {
            Set<Long> stored = batch.isEmpty() ? Set.of() : write(batch);
            batch.forEach(put -> put.inserted.complete(stored.contains(put.id)));
        } catch (RuntimeException | Error e) {
            batch.forEach(put -> put.inserted.completeExceptionally(e));
        }
    }

    private Set<Long> write(List<Put> batch) {
        // Every process inserts in the same order, so that two batches cannot deadlock.
        batch.sort(Comparator.comparing(put -> put.key, BlobKey.ORDER));
        String[] folders = batch.stream().map(put -> put.key.folder()).toArray(String[]::new);
        String[] names = batch.stream().map(put -> put.key.name()).toArray(String[]::new);
        long[] writeIds = batch.stream().mapToLong(put -> put.id).toArray();
        byte[][] contents = batch.stream().map(put -> put.content).toArray(byte[][]::new);
        AtomicBoolean sent = new AtomicBoolean();
        return pool.call("write to", connection -> {
            tables.create(connection);
            boolean answerWasLost = sent.getAndSet(true);
            Set<Long> inserted = ids(connection, INSERT, folders, names, writeIds, contents);
            return answerWasLost ? ids(connection, STORED_IDS, folders, names) : inserted;
        });
    }

    private Set<Long> ids(Connection connection, String query, Object... columns) throws SQLException {
        return new HashSet<>(Query.run(connection, tables.sql(query), ResultSet::getLong, columns));
    }

    /** A pool whose threads end when they are idle, so that it needs no closing. */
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
