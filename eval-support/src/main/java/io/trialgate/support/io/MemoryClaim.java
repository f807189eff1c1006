package io.trialgate.support.io;

import java.time.Duration;
import java.util.function.Consumer;

/**
 * The share of the heap that one trial's large outputs take, from when they are read until the trial is stored. All the trials of a process
 * share a sixteenth of the heap, since grading and storing copy an output several times. Thread-safe.
 */
public final class MemoryClaim implements AutoCloseable {
    private static final MemoryPool SHARED =
            new MemoryPool(Runtime.getRuntime().maxMemory() / 16, Duration.ofSeconds(30));
    private static final ThreadLocal<MemoryClaim> CURRENT = new ThreadLocal<>();

    private final MemoryPool pool;
    private final Consumer<Boolean> onWaiting;
    private long bytes;
    private boolean closed;

    MemoryClaim(MemoryPool pool, Consumer<Boolean> onWaiting) {
        this.pool = pool;
        this.onWaiting = onWaiting;
    }

    /**
     * Opens a claim for the outputs that this thread reads until it closes the claim.
     *
     * @param onWaiting hears when a wait for memory begins and ends, since that is no time of the target's
     */
    public static MemoryClaim open(Consumer<Boolean> onWaiting) {
        MemoryClaim claim = new MemoryClaim(SHARED, onWaiting);
        CURRENT.set(claim);
        return claim;
    }

    /** This thread's claim. Outside a trial it is one that keeps nothing. */
    public static MemoryClaim current() {
        MemoryClaim claim = CURRENT.get();
        if (claim == null) {
            claim = new MemoryClaim(SHARED, waiting -> {});
            claim.closed = true;
        }
        return claim;
    }

    static MemoryPool sharedPool() {
        return SHARED;
    }

    /** Counts bytes that are in memory already. */
    public void add(long more) {
        pool.force(more);
        keep(more);
    }

    public synchronized boolean isEmpty() {
        return bytes == 0;
    }

    /** Takes bytes from the pool. Only a claim that has none waits, or two trials could wait for each other. */
    void await(long wanted) throws InterruptedException {
        if (!isEmpty()) {
            pool.force(wanted);
            return;
        }
        onWaiting.accept(true);
        try {
            pool.take(wanted);
        } finally {
            onWaiting.accept(false);
        }
    }

    /** Takes over bytes that were taken from the pool. */
    synchronized void keep(long taken) {
        if (closed) {
            pool.giveBack(taken);
        } else {
            bytes += taken;
        }
    }

    @Override
    public synchronized void close() {
        CURRENT.remove();
        closed = true;
        if (bytes > 0) {
            pool.giveBack(bytes);
        }
        bytes = 0;
    }
}
