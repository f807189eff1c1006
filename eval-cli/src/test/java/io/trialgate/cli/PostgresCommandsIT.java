package io.trialgate.cli;

import static io.trialgate.cli.StoreCopyTest.EVAL;
import static io.trialgate.cli.StoreCopyTest.in;
import static io.trialgate.cli.StoreCopyTest.promote;
import static io.trialgate.cli.StoreCopyTest.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresCommandsIT {
    @Test
    void aHistoryMovesInGoesOnAndMovesOut(@TempDir Path folder) throws Exception {
        String first = folder.resolve("first").toString();
        String last = folder.resolve("last").toString();
        try (PostgresServer server = new PostgresServer()) {
            String shared = server.store("team").replace("postgresql:", "postgres:");
            promote(first);
            succeed(first, "store", "copy", first, shared);
            assertThat(in(shared, "audit")).isEqualTo(in(first, "audit"));

            succeed(shared, "verify", EVAL, "--set", StoreCopyTest.BUILD);
            promote(shared);
            succeed(shared, "gate", "latest");
            succeed(shared, "purge", "latest", "--reason", "no longer needed");
            succeed(shared, "audit");
            succeed(first, "store", "copy", shared, last);
            assertThat(in(last, "audit")).isEqualTo(in(shared, "audit"));

            server.stop();
            Typed unreachable = in(shared, "list");
            assertThat(unreachable.exit()).isEqualTo(4);
            assertThat(unreachable.err()).contains("127.0.0.1:" + server.port());
        }
    }
}
