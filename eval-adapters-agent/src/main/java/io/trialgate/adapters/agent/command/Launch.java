package io.trialgate.adapters.agent.command;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A process that is ready to be started, once.
 *
 * @param limit null where the caller is interrupted when its time is up
 */
record Launch(
        ProcessBuilder builder,
        boolean ownSession,
        @Nullable Duration limit) {
    Launch(ProcessBuilder builder, boolean ownSession) {
        this(builder, ownSession, null);
    }

    /** For a program whose exit code is its answer: all that it prints is one log, of any length. */
    Launch withMergedOutput(Duration time) {
        return new Launch(builder.redirectErrorStream(true), ownSession, time);
    }
}
