package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A scratch PgBouncer on loopback, in transaction mode, whose clients take turns on two sessions of a server. */
record PgBouncer(Process process, int port) implements AutoCloseable {
    static PgBouncer start(PostgresServer server, Path folder) throws IOException, InterruptedException {
        int port = PostgresServer.freePort();
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                postgres = host=127.0.0.1 port=%s user=tester
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %s
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                default_pool_size = 2
                server_round_robin = 1
                server_login_retry = 1
                """.formatted(server.port(), port));
        List<String> command =
                new ArrayList<>(List.of(System.getProperty("pgbouncer", "/usr/sbin/pgbouncer"), settings.toString()));
        if (PostgresServer.ROOT) {
            // PgBouncer refuses to run as root.
            command.add("--user=postgres");
        }
        Path log = folder.resolve("pgbouncer.log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!Files.readString(log).contains("process up")) {
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            Thread.sleep(20);
        }
        return new PgBouncer(process, port);
    }

    String store(String schema) {
        return PostgresServer.store(port, schema);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
