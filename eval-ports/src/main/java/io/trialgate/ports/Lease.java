package io.trialgate.ports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A lock made of write-once blobs, which needs no session and no agreement between clocks.
 *
 * <p>The blobs are numbered, and each holds its writer's token. Renewing and taking over are the same step: write the
 * next number, see that the one before is still there, and delete that. Only one process can make a step.
 */
final class Lease implements Store.Lock {
    /** A holder that misses this many renewals is taken for dead. */
    private static final int MAX_MISSED = 10;

    private static final int LOOKS_PER_RENEWAL = 5;

    private final Store store;
    private final String folder;
    private final long renewalNanos;
    private final byte[] token = UUID.randomUUID().toString().getBytes(UTF_8);
    private final CountDownLatch closed = new CountDownLatch(1);
    private long number;
    private volatile long renewedAt = System.nanoTime();
    private volatile boolean lost;

    private Lease(Store store, String name, Duration renewal) {
        this.store = store;
        this.folder = "locks/" + name;
        this.renewalNanos = renewal.toNanos();
    }

    static Optional<Store.Lock> tryAcquire(Store store, String name) {
        return tryAcquire(store, name, Duration.ofSeconds(1));
    }

    static Optional<Store.Lock> tryAcquire(Store store, String name, Duration renewal) {
        Lease lease = new Lease(store, name, renewal);
        if (!lease.acquire()) {
            return Optional.empty();
        }
        Thread renewer = new Thread(lease::renewUntilClosed, "trialgate-lease");
        renewer.setDaemon(true);
        renewer.start();
        return Optional.of(lease);
    }

    @Override
    public boolean isHeld() {
        if (System.nanoTime() - renewedAt > renewalNanos * MAX_MISSED / 2) {
            renew();
        }
        return !lost;
    }

    @Override
    public synchronized void close() {
        if (closed.getCount() == 0) {
            return;
        }
        closed.countDown();
        try {
            deleteIfOwn(number);
            deleteIfOwn(number + 1);
        } catch (UncheckedIOException e) {
            // It is no longer renewed, and so runs out.
        }
    }

    private synchronized boolean acquire() {
        List<Long> seen = numbers();
        if (seen.isEmpty()) {
            return begin();
        }
        long last = seen.get(seen.size() - 1);
        Optional<byte[]> holder = store.get(blob(last));
        // Looks are counted and not timed, so that an outage of the store is not taken for the holder's silence.
        for (int looks = 0; looks < MAX_MISSED * LOOKS_PER_RENEWAL; looks++) {
            pause();
            List<Long> now = numbers();
            if (!now.equals(seen)) {
                return now.isEmpty() && begin();
            }
        }
        seen.subList(0, seen.size() - 1).forEach(earlier -> store.delete(blob(earlier)));
        return holder.isPresent() && stepFrom(last, holder.get());
    }

    private boolean begin() {
        if (store.put(blob(0), token) && numbers().equals(List.of(0L))) {
            return true;
        }
        deleteIfOwn(0);
        return false;
    }

    private boolean stepFrom(long last, byte[] holder) {
        // The blob may be there from a try whose answer was lost.
        if ((store.put(blob(last + 1), token) || holds(last + 1, token)) && holds(last, holder)) {
            number = last + 1;
            store.delete(blob(last));
            return true;
        }
        deleteIfOwn(last + 1);
        return false;
    }

    private synchronized void renew() {
        if (lost || closed.getCount() == 0) {
            return;
        }
        try {
            lost = !stepFrom(number, token);
            renewedAt = System.nanoTime();
        } catch (UncheckedIOException e) {
            // The store is out of reach. The next renewal tells whether anyone took over meanwhile.
        }
    }

    private void renewUntilClosed() {
        try {
            while (!lost && !closed.await(renewalNanos, TimeUnit.NANOSECONDS)) {
                renew();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void pause() {
        try {
            TimeUnit.NANOSECONDS.sleep(renewalNanos / LOOKS_PER_RENEWAL);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    private void deleteIfOwn(long which) {
        if (holds(which, token)) {
            store.delete(blob(which));
        }
    }

    private boolean holds(long which, byte[] writer) {
        return Arrays.equals(store.get(blob(which)).orElse(null), writer);
    }

    private List<Long> numbers() {
        return store.list(folder).stream().map(Long::valueOf).sorted().toList();
    }

    private String blob(long which) {
        return folder + "/" + which;
    }
}
