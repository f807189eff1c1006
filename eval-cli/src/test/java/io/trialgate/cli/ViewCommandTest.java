package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.support.json.Json;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ViewCommandTest {
    @Test
    void itPrintsItsAddressServesUntilItIsStoppedAndCreatesNoStore(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("store");
        Process view =
                Typed.process("view", "--json", "--store", store.toString()).start();
        try {
            URI address = URI.create(Json.parse(view.inputReader(UTF_8).readLine())
                    .get("address")
                    .text());
            try (InputStream page = address.toURL().openStream()) {
                assertThat(new String(page.readAllBytes(), UTF_8)).contains("no runs yet");
            }
            assertThat(Typed.command(store, false, "view", "--port", "" + address.getPort())
                            .err())
                    .contains("try another --port");
            view.toHandle().destroy();
            assertThat(view.waitFor()).isEqualTo(Exit.DONE);
        } finally {
            view.destroyForcibly();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aPortThatCannotExistIsRefused(@TempDir Path folder) {
        assertThat(Typed.command(folder, false, "view", "--port", "65536").err())
                .contains("from 0 to 65535");
    }
}
