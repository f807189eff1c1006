package io.trialgate.runtime.internal.trial;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Interrupts the current thread if its grader overruns. Deadlines are polled together, since most graders take microseconds,
 * and setting an alarm for each would take longer.
 */
final class GraderDeadline {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(1);
    private static final Executor SOON = CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS, Runnable::run);
    private static final Set<GraderDeadline> RUNNING = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean POLL_IS_DUE = new AtomicBoolean();

    private final Thread thread = Thread.currentThread();
    private final Runnable onStuck;
    private long dueNanos;
    private boolean overran;

    private GraderDeadline(Duration limit, Runnable onStuck) {
        this.dueNanos = System.nanoTime() + TimeUnit.NANOSECONDS.convert(limit);
        this.onStuck = onStuck;
    }

    /** {@code onStuck} is run on another thread if the grader goes on after its interrupt, and always before {@link #end} returns. */
    static GraderDeadline start(Duration limit, Runnable onStuck) {
        GraderDeadline deadline = new GraderDeadline(limit, onStuck);
        RUNNING.add(deadline);
        pollSoon();
        return deadline;
    }

    /** Returns true if the grader overran, and then clears the interrupt. */
    synchronized boolean end() {
        RUNNING.remove(this);
        if (overran) {
            Thread.interrupted();
        }
        return overran;
    }

    private static void pollSoon() {
        if (!POLL_IS_DUE.get() && POLL_IS_DUE.compareAndSet(false, true)) {
            SOON.execute(GraderDeadline::poll);
        }
    }

    private static void poll() {
        POLL_IS_DUE.set(false);
        if (!RUNNING.isEmpty()) {
            pollSoon();
            RUNNING.forEach(GraderDeadline::enforce);
        }
    }

    private synchronized void enforce() {
        if (System.nanoTime() - dueNanos < 0 || !RUNNING.contains(this)) {
            return;
        } else if (overran) {
            RUNNING.remove(this);
            onStuck.run();
            return;
        }
        overran = true;
        dueNanos = System.nanoTime() + TIME_TO_STOP.toNanos();
        thread.interrupt();
    }
}
