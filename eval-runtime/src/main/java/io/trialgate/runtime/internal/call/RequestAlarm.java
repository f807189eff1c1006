package io.trialgate.runtime.internal.call;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Times the requests of the thread that made it, where no trial's clock is running. */
public final class RequestAlarm implements RequestTimer {
    private final Thread thread = Thread.currentThread();
    private @Nullable CompletableFuture<Boolean> pending;
    private int requests;
    private boolean rang;

    @Override
    public synchronized void begin(@Nullable Duration requestTimeout, Runnable releaseSlot) {
        rang = false;
        if (requestTimeout != null) {
            int request = ++requests;
            pending = new CompletableFuture<>();
            var unused = pending.completeOnTimeout(true, requestTimeout.toNanos(), TimeUnit.NANOSECONDS)
                    .thenRun(() -> ring(request));
        }
    }

    @Override
    public synchronized boolean end() {
        if (pending != null) {
            pending.cancel(false);
            pending = null;
        }
        if (rang) {
            Thread.interrupted();
        }
        return true;
    }

    @Override
    public synchronized boolean requestTimedOut() {
        return rang;
    }

    private synchronized void ring(int request) {
        if (pending != null && request == requests) {
            rang = true;
            thread.interrupt();
        }
    }
}
