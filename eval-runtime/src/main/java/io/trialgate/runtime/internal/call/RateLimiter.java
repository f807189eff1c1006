package io.trialgate.runtime.internal.call;

import java.util.concurrent.TimeUnit;

/** Spaces requests evenly, so that no more of them start in a minute than was set. Thread-safe. */
public final class RateLimiter {
    private final long spacingNanos;
    private long nextStart = System.nanoTime();

    /** With 0 requests a minute there is no limit. */
    public RateLimiter(int requestsPerMinute) {
        this.spacingNanos = requestsPerMinute == 0 ? 0 : TimeUnit.MINUTES.toNanos(1) / requestsPerMinute;
    }

    /** Returns 0 and counts a request as started, or else the nanoseconds until one may. */
    synchronized long tryStart() {
        long now = System.nanoTime();
        if (nextStart - now > 0) {
            return nextStart - now;
        }
        nextStart = now + spacingNanos;
        return 0;
    }
}
