package io.trialgate.adapters.postgres;

import io.trialgate.ports.Store;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A row for each blob. It connects when it is first used. */
final class PostgresStore implements Store {
    private static final String GET = "SELECT content FROM {schema}.blobs WHERE folder = ? AND name = ?";
    private static final String DELETE = "DELETE FROM {schema}.blobs WHERE folder = ? AND name = ? RETURNING name";

    /** Leaps from each subfolder to the next, over all that is in it: '0' follows '/', and '~' follows every name. */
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
    private final Server server;
    private final Layout layout;
    private final Writes writes;

    /** @param patience how long to wait for a server that has gone away */
    PostgresStore(Address address, Duration patience) {
        this.address = address;
        this.server = new Server(address, patience);
        this.layout = new Layout(address);
        this.writes = new Writes(server, layout);
    }

    @Override
    public boolean put(String name, byte[] content) {
        return writes.put(Key.of(name), content);
    }

    @Override
    public Optional<byte[]> get(String name) {
        Key key = Key.of(name);
        return query("read", GET, ResultSet::getBytes, key.folder(), key.name()).stream()
                .findFirst();
    }

    @Override
    public List<String> list(String folder) {
        String path = folder.isEmpty() ? "" : Key.of(folder).asFolder();
        return query("read", LIST, ResultSet::getString, path).stream()
                .sorted()
                .distinct()
                .toList();
    }

    @Override
    public void delete(String name) {
        Key key = Key.of(name);
        query("delete from", DELETE, ResultSet::getString, key.folder(), key.name());
    }

    @Override
    public Optional<String> location() {
        return Optional.of(address.toString());
    }

    @Override
    public void close() {
        server.close();
    }

    private <T> List<T> query(String action, String sql, Query.Column<T> column, Object... parameters) {
        return server.call(
                action,
                connection -> layout.exists(connection)
                        ? Query.run(connection, layout.sql(sql), column, parameters)
                        : List.of());
    }
}
