package io.trialgate.runtime.internal.call;

import io.trialgate.domain.ToolCall;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the time of one caller's requests, and interrupts its thread when one is overdue. */
public interface RequestTimer {
    /** Starts a request; {@code releaseSlot} is run if the request is abandoned before {@link #end}. */
    void begin(@Nullable Duration requestTimeout, Runnable releaseSlot) throws InterruptedException;

    /** Ends a request, and returns whether its slot is still to be released. */
    boolean end();

    /** Whether the current request was interrupted for its own timeout. */
    boolean requestTimedOut();

    /** Whether nobody waits for the answer any more. */
    default boolean isCompleted() {
        return false;
    }

    /** The last request met an outage, and will be sent again. */
    default void retrying(String fault) {}

    /** A model's reply failed, as when its stream broke off, after it had named these calls. */
    default void replyFailedAfter(List<ToolCall> calls) {}
}
