package io.trialgate.adapters.postgres;

import java.time.Duration;

/** How long a server has been away. All calls share it, so that they do not each wait in turn. Thread-safe. */
final class Outage {
    private final long patience;
    private volatile boolean going;
    private long since;
    private long lastSeen;

    Outage(Duration patience) {
        this.patience = patience.toNanos();
    }

    /** Notes the failure of a call that began at this {@link System#nanoTime}. */
    synchronized boolean isTooLong(long callStart) {
        // After a long quiet, the server may well have been back in between.
        if (!going || callStart - lastSeen > patience) {
            going = true;
            since = callStart;
        }
        lastSeen = System.nanoTime();
        return lastSeen - since > patience;
    }

    void end() {
        going = false;
    }
}
