package io.trialgate.runtime.internal.sitting;

import java.time.Duration;

/**
 * When a sitting may write again. Every write is a pair of files that the seal must list, so in a long, slow run trials
 * wait a little longer after each, and share them.
 */
final class Pace {
    private static final int PROMPT_WRITES = 1000;
    private static final Duration STEP = Duration.ofMillis(1);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    private long writes;
    private long last;

    /** Times are those of {@link System#nanoTime}. */
    boolean isDue(long now) {
        return writes <= PROMPT_WRITES
                || now - last >= Math.min((writes - PROMPT_WRITES) * STEP.toNanos(), LONGEST_WAIT.toNanos());
    }

    void wrote(long now) {
        writes++;
        last = now;
    }
}
