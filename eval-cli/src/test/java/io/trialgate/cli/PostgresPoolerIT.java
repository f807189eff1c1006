package io.trialgate.cli;

import static io.trialgate.cli.StoreCopyTest.EVAL;
import static io.trialgate.cli.StoreCopyTest.promote;
import static io.trialgate.cli.StoreCopyTest.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.adapters.postgres.PostgresStoreProvider;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Store;
import io.trialgate.testkit.contract.Adapters;
import io.trialgate.testkit.contract.StoreContract;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The store behind PgBouncer, on a server whose default isolation is the strictest. */
class PostgresPoolerIT {
    private static final byte[] ONE = {1};
    private static PostgresServer server;
    private static PgBouncer pooler;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        server = new PostgresServer();
        server.sql("ALTER DATABASE postgres SET default_transaction_isolation = serializable");
        pooler = PgBouncer.start(server, folder);
    }

    @AfterAll
    static void stop() throws Exception {
        if (pooler != null) {
            pooler.close();
        }
        server.close();
    }

    @TestFactory
    Stream<DynamicNode> keepsTheContract() {
        return StoreContract.of(PostgresPoolerIT::open);
    }

    @Test
    void leavesNothingInTheSessionsThatOthersGet() {
        try (Store store = open("tidy")) {
            for (int i = 0; i < 20; i++) {
                assertThat(store.put("a/" + i, ONE)).isTrue();
                assertThat(store.get("a/" + i)).contains(ONE);
            }
            for (int session = 0; session < 2; session++) {
                assertThat(server.sql(pooler.port(), """
                        SELECT name FROM pg_settings WHERE source = 'session'
                          AND name NOT IN ('application_name', 'DateStyle', 'TimeZone') -- PgBouncer sets these for each client.
                          AND name <> 'transaction_isolation' -- Every transaction starts with the default.
                        UNION ALL SELECT name FROM pg_prepared_statements
                        """)).isEmpty();
            }
        }
    }

    @Test
    void outlastsARestartOfTheServerBehindIt() {
        try (Store store = open("restarted")) {
            store.put("a", ONE);
            server.restart();
            assertThat(store.put("b", ONE)).isTrue();
            assertThat(store.list("")).containsExactly("a", "b");
        }
    }

    @Test
    void commandsRunPromoteAndAudit() throws Exception {
        String store = pooler.store("commands");
        promote(store);
        succeed(store, "verify", EVAL, "--set", StoreCopyTest.BUILD);
        succeed(store, "audit");
    }

    private static Store open(String schema) {
        return Adapters.create(
                new PostgresStoreProvider(), Spec.type("postgresql").with("location", pooler.store(schema)));
    }
}
