package io.trialgate.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChainTest {
    private final MemoryStore store = new MemoryStore();

    @Test
    void entriesFromManyWritersAllLandInOrder() {
        IntStream.range(0, 40).parallel().forEach(this::append);
        List<Chain.Entry> entries = new RunStore(store).chain().entries();
        assertThat(entries.stream().map(Chain.Entry::body).distinct()).hasSize(40);
        assertThat(entries.get(39).previous()).isEqualTo(entries.get(38).digest());
    }

    @Test
    void anyEditedSwappedOrRemovedEntryIsDamage() {
        IntStream.range(0, 3).forEach(this::append);
        List<String> names =
                store.list("chain").stream().map(name -> "chain/" + name).toList();
        for (String name : names) {
            byte[] kept = store.get(name).orElseThrow();
            List<byte[]> others = new ArrayList<>(List.of(new String(kept, UTF_8)
                    .replace("digest\":\"", "digest\":\"0")
                    .getBytes(UTF_8)));
            names.stream()
                    .filter(other -> !other.equals(name))
                    .forEach(other -> others.add(store.get(other).orElseThrow()));
            for (byte[] other : others) {
                store.delete(name);
                store.put(name, other);
                assertDamaged();
            }
            store.delete(name);
            if (!name.matches(".*003\\..*head.json")) {
                assertDamaged();
            }
            store.put(name, kept);
        }
    }

    @Test
    void aWriterThatDiedBeforeItsHeadHarmsNothing() {
        append(1);
        store.list("chain").stream()
                .filter(name -> name.endsWith(".head.json"))
                .forEach(name -> store.delete("chain/" + name));
        append(2);
        assertThat(new RunStore(store).chain().entries()).hasSize(2);
    }

    private void assertDamaged() {
        assertThatThrownBy(new RunStore(store).chain()::entries).hasMessageContaining("damaged");
    }

    private void append(int number) {
        new RunStore(store).chain().append("test", Instant.EPOCH, Value.of(number), Map.of());
    }

    @Test
    void anEntryThatAnotherStoreOverwroteShows() {
        MemoryStore ours = new MemoryStore();
        MemoryStore theirs = new MemoryStore();
        new Chain(ours).append("revocation", Instant.EPOCH, Value.of("ours"), Map.of());
        new Chain(theirs).append("promotion", Instant.EPOCH, Value.of("theirs"), Map.of());
        for (String name : theirs.list("chain")) {
            ours.delete("chain/" + name);
            ours.put("chain/" + name, theirs.get("chain/" + name).orElseThrow());
        }
        assertThatThrownBy(() -> new Chain(ours).entries()).hasMessageContaining("copied over another");
    }
}
