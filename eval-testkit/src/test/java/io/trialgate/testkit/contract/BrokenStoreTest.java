package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Sabotage.isCaught;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.ports.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class BrokenStoreTest {
    /** Looks before it writes, shows a blob early, lists whole names and never deletes. */
    private static class Careless implements Store {
        final Map<String, byte[]> blobs = new ConcurrentHashMap<>();

        @Override
        public boolean put(String name, byte[] content) {
            if (blobs.containsKey(name)) {
                return false;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
            blobs.put(name, new byte[0]);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
            blobs.put(name, content);
            return true;
        }

        @Override
        public Optional<byte[]> get(String name) {
            return Optional.ofNullable(blobs.get(name));
        }

        @Override
        public List<String> list(String folder) {
            return blobs.keySet().stream()
                    .filter(name -> !name.startsWith("big"))
                    .toList();
        }

        @Override
        public void delete(String name) {}
    }

    @Test
    void racesAndHalfWrittenBlobs() {
        Store store = new Careless();
        isCaught(StoreContract.of(place -> store), "exactly one", "whole or not at all", "lists", "deletes");
    }

    @Test
    void overwritingAndStoringAsText() {
        Store store = new Careless() {
            @Override
            public boolean put(String name, byte[] content) {
                return blobs.put(name, new String(content, UTF_8).getBytes(UTF_8)) == null;
            }
        };
        isCaught(StoreContract.of(place -> store), "every byte", "a name once");
    }

    @Test
    void anOutageTakenForAnEmptyStore() {
        isCaught(StoreContract.ofUnreachable(new Careless()), "put", "get", "list", "delete");
    }
}
