package io.trialgate.runtime.internal.call;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Paces requests: fewer at once after a rate limit, more again as they succeed, and no more a minute than was set. */
final class Throttle {
    private static final double CUT_TO = 0.6;
    private static final double GAIN = 0.2;

    private final int most;
    private final RateLimiter pace;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition room = lock.newCondition();
    private double limit;
    private int inFlight;
    private long cuts;

    Throttle(int most, RateLimiter pace) {
        this.most = most;
        this.limit = most;
        this.pace = pace;
    }

    /** Waits for a slot, and returns a ticket to {@link #leave} with. */
    long enter() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (true) {
                while (inFlight >= (int) limit) {
                    room.await();
                }
                long wait = pace.tryStart();
                if (wait == 0) {
                    break;
                }
                room.awaitNanos(wait);
            }
            if (++inFlight < (int) limit) {
                room.signal();
            }
            return cuts;
        } finally {
            lock.unlock();
        }
    }

    void leave(long ticket, boolean throttled) {
        lock.lock();
        try {
            if (!throttled) {
                limit = Math.min(most, limit + GAIN);
            } else if (ticket == cuts) {
                // Requests that were sent before a cut say nothing about the limit after it.
                limit = Math.max(1, CUT_TO * Math.min(limit, inFlight));
                cuts++;
            }
            inFlight--;
            room.signal();
        } finally {
            lock.unlock();
        }
    }
}
