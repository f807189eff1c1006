package io.trialgate.support.bulk;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on the caller's executor or, without one, each on a thread of its own. Those are daemons, so a target that
 * ignores its time limit cannot keep a JVM alive.
 */
public final class Threads {
    private final String role;
    private final @Nullable Executor executor;
    private final Queue<Thread> own = new ConcurrentLinkedQueue<>();

    public Threads(String role, @Nullable Executor executor) {
        this.role = role;
        this.executor = executor;
    }

    public boolean areShared() {
        return executor != null;
    }

    /** Returns false if the executor rejects the task or would run it on the calling thread. */
    public boolean tryStart(Runnable task) {
        if (executor == null) {
            Thread thread = new Thread(task, "trialgate-" + role);
            thread.setDaemon(true);
            own.add(thread);
            thread.start();
            return true;
        }
        AtomicReference<Thread> submitter = new AtomicReference<>(Thread.currentThread());
        AtomicBoolean inline = new AtomicBoolean();
        try {
            executor.execute(() -> {
                if (Thread.currentThread().equals(submitter.get())) {
                    inline.set(true);
                } else {
                    task.run();
                }
            });
        } catch (RejectedExecutionException e) {
            return false;
        }
        submitter.set(null);
        return !inline.get();
    }

    /** Interrupts its own threads, and none of the executor's. */
    void interrupt() {
        own.forEach(Thread::interrupt);
    }

    /** Waits for its own threads to end, until {@link System#nanoTime} reaches the deadline. */
    public void join(long deadline) {
        own.forEach(thread ->
                Uninterruptibles.joinUninterruptibly(thread, deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
    }

    /** Sets the thread's interrupt flag again, and returns the exception to throw. */
    public static CancellationException cancelled() {
        Thread.currentThread().interrupt();
        return new CancellationException("interrupted");
    }
}
