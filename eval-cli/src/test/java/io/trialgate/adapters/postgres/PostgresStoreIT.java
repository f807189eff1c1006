package io.trialgate.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.cli.PostgresServer;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import io.trialgate.testkit.contract.StoreContract;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class PostgresStoreIT {
    private static final byte[] ONE = {1};
    private static PostgresServer server;

    @BeforeAll
    static void start() throws IOException {
        server = new PostgresServer();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @TestFactory
    Stream<DynamicNode> keepsTheContract() {
        return StoreContract.of(PostgresStoreIT::open);
    }

    @TestFactory
    Stream<DynamicNode> saysThatItIsOutOfReach() {
        return StoreContract.ofUnreachable(open(server.store("x").replace("/postgres?", "/absent?"), Map.of()));
    }

    @Test
    void listsFoldersWhoseNamesStartAlike() {
        try (Store store = open("alike")) {
            List<String> names = List.of("-", "0", "x", "x-1", "x.y", "x0", "x00", "x_", "z");
            names.forEach(name -> Stream.of("/a", "/b/c").forEach(rest -> store.put("top/" + name + rest, ONE)));
            assertThat(store.list("top")).isEqualTo(names);
            assertThat(store.list("")).containsExactly("top");
        }
    }

    @Test
    void manyMakeTheTablesAtOnce() throws Exception {
        assertThat(together(8, thread -> {
                    try (Store store = open("first")) {
                        return store.put("a", ONE);
                    }
                }))
                .containsOnlyOnce(true);
    }

    @Test
    void putsAtOnceShareCommits() throws Exception {
        try (Store store = open("shared")) {
            assertThat(together(64, thread -> store.put("a/" + thread, ONE))).containsOnly(true);
        }
        assertThat(Integer.parseInt(server.sql("SELECT count(DISTINCT xmin::text) FROM shared.blobs")))
                .isBetween(1, 32);
    }

    @Test
    void refusesNewerTablesUntouched() {
        server.sql("CREATE SCHEMA newer; CREATE TABLE newer.layout AS SELECT 2 AS version");
        try (Store store = open("newer")) {
            assertThatThrownBy(() -> store.put("a", ONE))
                    .hasMessageContaining("version 2")
                    .hasMessageContaining("Upgrade");
            assertThatThrownBy(() -> store.list("")).isInstanceOf(InvalidInputException.class);
        }
        assertThat(server.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'newer'"))
                .isEqualTo("layout");
    }

    @Test
    void anInterruptedThreadStillSaves() {
        try (Store store = open("interrupted")) {
            Thread.currentThread().interrupt();
            assertThat(store.list("")).isEmpty();
            assertThat(store.put("a", ONE)).isTrue();
            assertThat(store.get("a")).contains(ONE);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aPutWhoseAnswerWasLostKnowsItsOwnRow() {
        try (Store store = open("lost")) {
            store.put("first", ONE);
            // The commit is made, and its answer then waits for a standby that does not exist.
            server.sql("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
            server.restart();
            CompletableFuture<Boolean> put = CompletableFuture.supplyAsync(() -> store.put("a", ONE));
            while (server.sql("SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
                    .isEmpty()) {
                assertThat(put).isNotDone();
            }
            server.sql("ALTER SYSTEM RESET synchronous_standby_names");
            server.restart();
            assertThat(put.join()).isTrue();
            assertThat(store.put("a", ONE)).isFalse();
        }
    }

    @Test
    void givesUpOnAServerThatStaysAwayAndComesBackWithIt() {
        try (Store store = new PostgresStore(
                        Address.of(server.store("away"), new EnvironmentVariables(Map.of())), Duration.ZERO);
                Store late = open("away")) {
            store.put("a", ONE);
            server.stop();
            try {
                assertThatThrownBy(() -> store.get("a")).hasMessageContaining("127.0.0.1:" + server.port());
                assertThatThrownBy(() -> late.get("a")).hasMessageContaining("cannot reach the store");
            } finally {
                server.start();
            }
            assertThat(late.get("a")).contains(ONE);
        }
    }

    @Test
    void takesThePasswordFromTheEnvironmentAndNeedsOnlyItsOwnSchema() {
        server.sql("CREATE USER ci PASSWORD 'p@ss w/rd'; CREATE SCHEMA owned AUTHORIZATION ci");
        String uri = server.store("owned").replace("tester", "ci");
        try (Store right = open(uri, Map.of("PGPASSWORD", "p@ss w/rd"));
                Store wrong = open(uri, Map.of("PGPASSWORD", "mistaken"))) {
            assertThat(right.put("a", ONE)).isTrue();
            assertThat(right.location()).contains("postgresql://127.0.0.1:" + server.port() + "/postgres?schema=owned");
            assertThatThrownBy(() -> wrong.get("a"))
                    .hasMessageContaining("PGPASSWORD")
                    .hasMessageNotContaining("mistaken");
        }
    }

    @Test
    void checksTheServersCertificate() throws IOException {
        String uri = server.store("tls");
        try (Store store = open(uri + "&sslmode=require", Map.of())) {
            assertThatThrownBy(() -> store.get("a")).hasMessageContaining("sslmode");
        }
        Path certificate = server.serveTls();
        try (Store trusting = open(uri + "&sslmode=verify-full", Map.of("PGSSLROOTCERT", certificate.toString()));
                Store doubting = open(uri + "&sslrootcert=system", Map.of())) {
            assertThat(trusting.put("a", ONE)).isTrue();
            assertThatThrownBy(() -> doubting.get("a")).hasMessageContaining("sslrootcert");
        }
    }

    private static Store open(String schema) {
        return open(server.store(schema), Map.of());
    }

    private static Store open(String uri, Map<String, String> variables) {
        return new PostgresStore(Address.of(uri, new EnvironmentVariables(variables)), Duration.ofMinutes(1));
    }

    private static List<Boolean> together(int threads, IntFunction<Boolean> work) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<Boolean> results = new ArrayList<>();
            for (Future<Boolean> result : pool.invokeAll(IntStream.range(0, threads)
                    .<Callable<Boolean>>mapToObj(thread -> () -> work.apply(thread))
                    .toList())) {
                results.add(result.get());
            }
            return results;
        } finally {
            pool.shutdown();
        }
    }
}
