package io.trialgate.ports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LeaseTest {
    private static final Duration QUICK = Duration.ofMillis(2);
    private static final Duration NEVER = Duration.ofDays(1);

    private final NavigableMap<String, byte[]> blobs = new ConcurrentSkipListMap<>();

    @Test
    void aSilentHolderIsTakenOverAndLearnsOfItEvenAfterItsSuccessorHasEnded() throws InterruptedException {
        Handle stalled = new Handle();
        Store.Lock first = Lease.tryAcquire(stalled, "run", QUICK).orElseThrow();
        stalled.down = true;
        Optional<Store.Lock> second;
        do {
            second = Lease.tryAcquire(new Handle(), "run", QUICK);
        } while (second.isEmpty());
        second.get().close();
        stalled.down = false;

        while (first.isHeld()) {
            Thread.sleep(1);
        }
        first.close();
        assertThat(blobs).isEmpty();
    }

    @Test
    void aFormerHolderDoesNotReleaseItsSuccessorsLock() {
        Store.Lock first = Lease.tryAcquire(new Handle(), "run", NEVER).orElseThrow();
        try (Store.Lock second =
                Lease.tryAcquire(new Handle(), "run", Duration.ofMillis(50)).orElseThrow()) {
            first.close();
            assertThat(blobs).isNotEmpty();
            assertThat(second.isHeld()).isTrue();
        }
    }

    @Test
    void aHolderKeepsItsLockThroughAnOutageAndThroughAnswersThatAreLost() throws InterruptedException {
        Handle store = new Handle();
        try (Store.Lock lock = Lease.tryAcquire(store, "run", QUICK).orElseThrow()) {
            store.losesAnswers = true;
            store.failures.acquire(30);
            store.losesAnswers = false;
            int renewed = store.puts.get() + 3;
            while (store.puts.get() < renewed && lock.isHeld()) {
                Thread.sleep(1);
            }
            assertThat(lock.isHeld()).isTrue();
        }
        assertThat(blobs).isEmpty();
    }

    /** One process's way to the blobs. */
    private final class Handle implements Store {
        final Semaphore failures = new Semaphore(0);
        final AtomicInteger puts = new AtomicInteger();
        volatile boolean down;
        volatile boolean losesAnswers;

        @Override
        public boolean put(String name, byte[] content) {
            failIf(down);
            boolean added = blobs.putIfAbsent(name, content) == null;
            failIf(losesAnswers);
            puts.incrementAndGet();
            return added;
        }

        @Override
        public Optional<byte[]> get(String name) {
            return Optional.ofNullable(blobs.get(name));
        }

        @Override
        public List<String> list(String folder) {
            return blobs.keySet().stream()
                    .map(name -> name.substring(folder.length() + 1))
                    .toList();
        }

        @Override
        public void delete(String name) {
            blobs.remove(name);
        }

        private void failIf(boolean broken) {
            if (broken) {
                failures.release();
                throw new UncheckedIOException(new IOException("down"));
            }
        }
    }
}
