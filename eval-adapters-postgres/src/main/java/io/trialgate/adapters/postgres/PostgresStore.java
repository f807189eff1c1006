package io.trialgate.adapters.postgres;

import io.trialgate.ports.Store;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A store with one table row for each blob. It connects when it is first used. */
final class PostgresStore implements Store {
    private static final String GET = "SELECT content FROM {schema}.blobs WHERE folder = ? AND name = ?";
    private static final String DELETE = "DELETE FROM {schema}.blobs WHERE folder = ? AND name = ? RETURNING name";

    /** Lists a folder, skipping the contents of each subfolder. '0' sorts after '/', and '~' after every name. */
    private static final String LIST = """
            WITH RECURSIVE here (path) AS (SELECT ?::text COLLATE "C"),
            subfolders (name) AS (
                SELECT ''::text COLLATE "C"
              UNION ALL
                SELECT (SELECT split_part(substr(folder, length(path) + 1), '/', 1) FROM {schema}.blobs
                        WHERE folder > path || subfolders.name || CASE subfolders.name WHEN '' THEN '' ELSE '0' END
                          AND folder < path || '~'
                        ORDER BY folder LIMIT 1)
                FROM subfolders, here WHERE subfolders.name IS NOT NULL)
            SELECT name FROM subfolders WHERE name <> ''
            UNION ALL
            SELECT name FROM {schema}.blobs WHERE folder = (SELECT path FROM here)
            """;

    private final Address address;
    private final ConnectionPool pool;
    private final Tables tables;
    private final GroupCommit commits;

    /** @param longestOutage how long to wait for a server that has gone away */
    PostgresStore(Address address, Duration longestOutage) {
        this.address = address;
        this.pool = new ConnectionPool(address, longestOutage);
        this.tables = new Tables(address);
        this.commits = new GroupCommit(pool, tables);
    }

    @Override
    public boolean put(String name, byte[] content) {
        return commits.put(BlobKey.of(name), content);
    }

    @Override
    public Optional<byte[]> get(String name) {
        BlobKey key = BlobKey.of(name);
        return query("read", GET, ResultSet::getBytes, key.folder(), key.name()).stream()
                .findFirst();
    }

    @Override
    public List<String> list(String folder) {
        String path = folder.isEmpty() ? "" : BlobKey.of(folder).asFolder();
        return query("read", LIST, ResultSet::getString, path).stream()
                .sorted()
                .distinct()
                .toList();
    }

    @Override
    public void delete(String name) {
        BlobKey key = BlobKey.of(name);
        query("delete from", DELETE, ResultSet::getString, key.folder(), key.name());
    }

    @Override
    public Optional<String> location() {
        return Optional.of(address.toString());
    }

    @Override
    public void close() {
        pool.close();
    }

    private <T> List<T> query(String action, String sql, Query.Column<T> column, Object... parameters) {
        return pool.call(
                action,
                connection -> tables.exists(connection)
                        ? Query.run(connection, tables.sql(sql), column, parameters)
                        : List.of());
    }
}
