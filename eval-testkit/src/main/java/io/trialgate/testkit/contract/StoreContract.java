package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Checks.contractTest;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.trialgate.ports.Store;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.function.Executable;

/** The duties of a {@link Store}. */
public final class StoreContract {
    private static final int RACES = 30;
    private static final byte[] FIRST = {1};

    /** Two handles on the same blobs, as two processes would have. */
    private interface Check {
        void run(Store one, Store other) throws Exception;
    }

    private StoreContract() {}

    /**
     * Tests a store.
     *
     * @param open opens the store at a place, which is named in lower-case letters and digits. A place is empty at first,
     *     and opening it again gives the same blobs
     */
    public static Stream<DynamicNode> of(Function<String, Store> open) {
        return Stream.of(
                contractTest("gives back every byte", on(open, StoreContract::keepsBytes)),
                contractTest("writes a name once", on(open, StoreContract::writesOnce)),
                contractTest("lets exactly one of several writers win", on(open, StoreContract::settlesRaces)),
                contractTest("shows a blob whole or not at all", on(open, StoreContract::showsWholeBlobs)),
                contractTest("lists what is directly in a folder, sorted", on(open, StoreContract::lists)),
                contractTest("deletes one blob, if it is there", on(open, StoreContract::deletes)),
                contractTest("gives a lock to one holder at a time", on(open, StoreContract::locks)),
                contractTest(
                        "gives a lock to exactly one of several that ask at once",
                        on(open, StoreContract::settlesRacesForALock)));
    }

    /** Tests a store that cannot be reached, such as one whose server is down. */
    public static Stream<DynamicNode> ofUnreachable(Store store) {
        return Stream.of(
                contractTest("put says that the store is out of reach", () -> refuses(() -> store.put("a/b", FIRST))),
                contractTest("get says that the store is out of reach", () -> refuses(() -> store.get("a/b"))),
                contractTest("list says that the store is out of reach", () -> refuses(() -> store.list("a"))),
                contractTest("delete says that the store is out of reach", () -> refuses(() -> store.delete("a/b"))));
    }

    private static void refuses(Executable call) {
        assertNotNull(assertThrows(UncheckedIOException.class, call).getMessage(), "a message for the user");
    }

    private static Executable on(Function<String, Store> open, Check check) {
        return () -> {
            String place = "t" + UUID.randomUUID().toString().replace("-", "");
            try (Store one = open.apply(place);
                    Store other = open.apply(place)) {
                check.run(one, other);
            }
        };
    }

    private static void keepsBytes(Store one, Store other) {
        for (int size : new int[] {0, 1, 4 << 20}) {
            String name = "runs/a-1_b.c/" + size + ".json";
            assertTrue(other.get(name).isEmpty(), "a blob that was never put is there");
            assertTrue(one.put(name, noise(size)), "put of a new name");
            assertArrayEquals(noise(size), other.get(name).orElse(null));
        }
    }

    private static void writesOnce(Store one, Store other) {
        one.put("a", FIRST);
        assertFalse(one.put("a", FIRST), "put of the same content again");
        assertFalse(other.put("a", new byte[] {2}), "put of a name that is taken");
        assertArrayEquals(FIRST, other.get("a").orElse(null));
    }

    private static void settlesRaces(Store one, Store other) throws InterruptedException {
        for (int race = 0; race < RACES; race++) {
            String name = "race-" + race + "/blob";
            List<Boolean> won = Checks.runConcurrently(
                    thread -> (thread % 2 == 0 ? one : other).put(name, new byte[] {(byte) thread}));
            assertEquals(1, Collections.frequency(won, true), "how many writers were told that they had won");
            assertArrayEquals(
                    new byte[] {(byte) won.indexOf(true)}, one.get(name).orElse(null), "the winner's content");
        }
    }

    private static void showsWholeBlobs(Store one, Store other) throws InterruptedException {
        byte[] content = noise(4 << 20);
        AtomicBoolean written = new AtomicBoolean();
        Checks.runConcurrently(thread -> {
            if (thread == 0) {
                try {
                    return one.put("big/blob", content);
                } finally {
                    written.set(true);
                }
            }
            while (!written.get()) {
                other.get("big/blob")
                        .ifPresent(seen -> assertArrayEquals(content, seen, "a blob that is being written"));
                other.list("big").forEach(name -> assertEquals("blob", name, "a name listed during a write"));
            }
            return true;
        });
    }

    private static void lists(Store one, Store other) {
        assertEquals(List.of(), other.list(""));
        Stream.of("a_b/z", "a_b/x/2", "a_b/x/1", "a_b/x-1", "a_b/x.json", "a_b/9", "a_b/10", "a_bc/q", "axb/q", "top")
                .forEach(name -> one.put(name, FIRST));
        assertEquals(List.of("a_b", "a_bc", "axb", "top"), other.list(""));
        assertEquals(List.of("10", "9", "x", "x-1", "x.json", "z"), other.list("a_b"));
        assertEquals(List.of("1", "2"), other.list("a_b/x"));
        assertEquals(List.of(), other.list("a"));
    }

    private static void deletes(Store one, Store other) {
        one.put("a/b", FIRST);
        one.put("a/bc", FIRST);
        one.delete("a/b");
        one.delete("a/b");
        one.delete("never/there");
        assertTrue(other.get("a/b").isEmpty(), "a deleted blob is still there");
        assertEquals(List.of("bc"), other.list("a"));
        assertTrue(other.put("a/b", FIRST), "put of a name that was deleted");
    }

    private static void locks(Store one, Store other) {
        Store.Lock first = one.tryLock("a").orElseThrow();
        try (first) {
            assertTrue(other.tryLock("a").isEmpty(), "a lock that is held was taken");
            assertTrue(one.tryLock("a").isEmpty(), "a lock was taken twice through one handle");
            other.tryLock("b").orElseThrow().close();
            assertTrue(first.isHeld(), "a lock was lost to one who was refused");
        }
        try (Store.Lock second = other.tryLock("a").orElseThrow()) {
            first.close();
            assertTrue(
                    one.tryLock("a").isEmpty() && second.isHeld(), "closing a lock again released the next holder's");
        }
    }

    private static void settlesRacesForALock(Store one, Store other) throws InterruptedException {
        List<Store.Lock> taken = Checks.runConcurrently(thread -> (thread % 2 == 0 ? one : other).tryLock("a")).stream()
                .flatMap(Optional::stream)
                .toList();
        taken.forEach(Store.Lock::close);
        assertEquals(1, taken.size(), "how many were given the lock");
    }

    private static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
