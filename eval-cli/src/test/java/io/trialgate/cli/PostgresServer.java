package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** A scratch PostgreSQL on a free port of loopback. The user 'tester' needs no password; every other does. */
public final class PostgresServer implements AutoCloseable {
    static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path folder = Files.createTempDirectory("trialgate-postgres");
    private final Path data = folder.resolve("data");
    private final int port;

    /** Starts one from the programs in the folder that the property {@code postgres.bin} names. */
    public PostgresServer() throws IOException {
        port = freePort();
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        tool("initdb", "--no-sync", "--username=tester", "--encoding=UTF8", "--no-locale", data.toString());
        Files.writeString(
                data.resolve("pg_hba.conf"),
                "host all tester 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n");
        configure("listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nport = " + port);
        start();
    }

    public int port() {
        return port;
    }

    /** The URI of the store in this schema. */
    public String store(String schema) {
        return store(port, schema);
    }

    static String store(int port, String schema) {
        return "postgresql://tester@127.0.0.1:" + port + "/postgres?schema=" + schema;
    }

    static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    public void start() {
        control("start", "--log=" + folder.resolve("log"));
    }

    /** Stops it as a crash would. */
    public void stop() {
        control("stop", "--mode=immediate");
    }

    public void restart() {
        stop();
        start();
    }

    /** What a statement gives, a row to a line. */
    public String sql(String statement) {
        return sql(port, statement);
    }

    /** The same through a pooler on this port. */
    String sql(int port, String statement) {
        return tool(
                "psql",
                "-XAtq",
                "-h",
                "127.0.0.1",
                "-p",
                Integer.toString(port),
                "-U",
                "tester",
                "-c",
                statement,
                "postgres");
    }

    /** Turns TLS on, and returns a new certificate for 127.0.0.1 that signs itself. */
    public Path serveTls() throws IOException {
        run(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=scratch",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                "data/server.key",
                "-out",
                "data/server.crt");
        configure("ssl = on");
        restart();
        return data.resolve("server.crt");
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(data.resolve("postmaster.pid"))) {
            stop();
        }
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    private void configure(String lines) throws IOException {
        Files.writeString(data.resolve("postgresql.conf"), lines + "\n", StandardOpenOption.APPEND);
    }

    private void control(String action, String option) {
        tool("pg_ctl", action, "--wait", "--pgdata=" + data, option);
    }

    private String tool(String name, String... arguments) {
        return run(Path.of(System.getProperty("postgres.bin"), name).toString(), arguments);
    }

    private String run(String program, String... arguments) {
        // PostgreSQL refuses to run as root.
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.add(program);
        command.addAll(List.of(arguments));
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s: %s", command, printed)
                    .isZero();
            return printed.strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
