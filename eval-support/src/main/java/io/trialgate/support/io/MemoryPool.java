package io.trialgate.support.io;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** A number of bytes that threads take and give back. One that wants more than there are gets them when no other has any. Thread-safe. */
final class MemoryPool {
    private final long size;
    private final Duration patience;
    private final ReentrantLock queue = new ReentrantLock(true);
    private long taken;

    /** If nothing makes room within {@code patience}, one waiter goes on, since a holder may need a slot or a process that the waiter has. */
    MemoryPool(long size, Duration patience) {
        this.size = size;
        this.patience = patience;
    }

    /** False if there is no room, or others wait for it. */
    synchronized boolean tryTake(long bytes) {
        if (queue.isLocked() || taken + bytes > size) {
            return false;
        }
        taken += bytes;
        return true;
    }

    void take(long bytes) throws InterruptedException {
        queue.lockInterruptibly();
        try {
            takeFirst(bytes);
        } finally {
            queue.unlock();
        }
    }

    synchronized void force(long bytes) {
        taken += bytes;
    }

    synchronized void giveBack(long bytes) {
        taken -= bytes;
        notifyAll();
    }

    private synchronized void takeFirst(long bytes) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (taken > 0 && taken + bytes > size && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        taken += bytes;
    }
}
