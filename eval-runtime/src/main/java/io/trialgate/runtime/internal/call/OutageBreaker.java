package io.trialgate.runtime.internal.call;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts outages in a row, so that a target or a model that is down is not asked for every case. Thread-safe. */
public final class OutageBreaker {
    private static final int MAX_IN_A_ROW = 30;

    private int inARow;
    private @Nullable String reason;

    public synchronized void recordSuccess() {
        inARow = 0;
    }

    public synchronized void recordOutage(String cause) {
        if (++inARow == MAX_IN_A_ROW) {
            open(MAX_IN_A_ROW + " outages in a row, the last: " + cause);
        }
    }

    /** Opens the breaker for good. The first reason stands. */
    synchronized void open(String why) {
        reason = requireNonNullElse(reason, why);
    }

    /** Why nothing more should be asked; empty while the breaker is closed. */
    public synchronized Optional<String> whyOpen() {
        return Optional.ofNullable(reason);
    }
}
