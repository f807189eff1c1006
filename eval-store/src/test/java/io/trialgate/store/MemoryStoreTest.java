package io.trialgate.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;

class MemoryStoreTest {
    private final MemoryStore store = new MemoryStore(100_000);

    @Test
    void rowsBeyondItsRoomFitCompressed() {
        for (int i = 0; i < 100; i++) {
            assertThat(store.put("rows/" + i, rows(i))).isTrue();
        }
        for (int i = 0; i < 100; i++) {
            assertThat(store.get("rows/" + i).orElseThrow()).isEqualTo(rows(i));
        }
    }

    @Test
    void whatCannotFitIsRefusedUntilRoomIsMade() {
        byte[] noise = new byte[60_000];
        new Random(1).nextBytes(noise);
        store.put("first", noise);
        assertThatThrownBy(() -> store.put("second", noise)).hasMessageContaining("store(path)");
        store.delete("first");
        assertThat(store.put("second", noise)).isTrue();
    }

    private static byte[] rows(int number) {
        return ("{\"case\": " + number + "}\n").repeat(500).getBytes(java.nio.charset.StandardCharsets.UTF_8);
    }
}
