package io.trialgate.adapters.postgres;

import java.time.Duration;

/** Times an outage of the server. All calls share it, so that they do not each wait in turn. Thread-safe. */
final class OutageTimer {
    private final long longestOutage;
    private volatile boolean ongoing;
    private long since;
    private long lastFailure;

    OutageTimer(Duration longestOutage) {
        this.longestOutage = longestOutage.toNanos();
    }

    /**
     * Records the failure of a call that began at this {@link System#nanoTime}. True if the outage has lasted too long.
     */
    synchronized boolean isTooLong(long callStart) {
        // After a long time without calls the server may have been up, so a new outage begins.
        if (!ongoing || callStart - lastFailure > longestOutage) {
            ongoing = true;
            since = callStart;
        }
        lastFailure = System.nanoTime();
        return lastFailure - since > longestOutage;
    }

    void end() {
        ongoing = false;
    }
}
