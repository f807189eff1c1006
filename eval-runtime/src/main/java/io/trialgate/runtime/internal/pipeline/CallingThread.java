package io.trialgate.runtime.internal.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.support.bulk.Threads;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Lends the thread that runs the eval to its trials, as an executor. Their supervisor gets a thread of its own meanwhile. */
final class CallingThread implements Executor {
    private static final Duration TICK = Duration.ofMillis(10);

    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private final RunControl control;

    /** Supervises trials until they end, or {@link RunControl#stopped} says that they must. */
    interface Supervisor {
        void run() throws InterruptedException;
    }

    CallingThread(RunControl control) {
        this.control = control;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    /** Runs tasks until the supervisor has ended, and {@code betweenTasks} after each. It throws what either threw. */
    void serve(Supervisor supervisor, Runnable betweenTasks) throws InterruptedException {
        FutureTask<Boolean> supervision = new FutureTask<>(() -> {
            try {
                supervisor.run();
                return true;
            } finally {
                execute(() -> {});
            }
        });
        new Threads("supervisor", null).tryStart(supervision);
        try {
            while (!supervision.isDone()) {
                Runnable task = tasks.poll(TICK.toNanos(), TimeUnit.NANOSECONDS);
                if (task != null) {
                    task.run();
                }
                betweenTasks.run();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            control.stop(RunControl.INTERRUPTED);
            awaitEnd(supervision);
            throw e;
        }
        awaitEnd(supervision);
        if (RunControl.INTERRUPTED.equals(control.stopped())) {
            // A trial met the interrupt, which was meant for the caller.
            throw new InterruptedException();
        }
    }

    private static void awaitEnd(FutureTask<Boolean> supervision) {
        try {
            Uninterruptibles.getUninterruptibly(supervision);
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e.getCause());
        }
    }
}
