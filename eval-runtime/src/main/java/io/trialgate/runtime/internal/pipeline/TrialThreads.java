package io.trialgate.runtime.internal.pipeline;

import com.google.common.base.Throwables;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.support.bulk.Threads;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The threads that run trials at once. Its owner calls {@link #enforceDeadlines} while it waits for them. */
final class TrialThreads implements AutoCloseable {
    private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(3);
    /** How long a thread of a shared executor is kept before it is given back, so that other runs get on too. */
    private static final Duration TIME_SLICE = Duration.ofMillis(50);

    private final Iterator<PendingTrial> trials;
    private final TrialLoop loop;
    private final RunControl control;
    private final Threads threads;

    /** The threads whose results are still wanted. */
    private final Set<TrialThread> active = ConcurrentHashMap.newKeySet();
    /** Those, and the ones that were given up on and have not returned. */
    private final Set<TrialThread> alive = ConcurrentHashMap.newKeySet();

    private final AtomicInteger notYetStarted;
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean noMoreTrials;
    private volatile boolean closed;
    private volatile @Nullable Throwable breakdown;

    TrialThreads(Iterator<PendingTrial> trials, TrialLoop loop, @Nullable Executor executor) {
        this.trials = trials;
        this.loop = loop;
        this.control = loop.control();
        this.threads = new Threads("trial", executor);

        this.notYetStarted = new AtomicInteger(loop.settings().concurrency() - 1);
        startThreadOrStop();
    }

    /** Returns true if all trials have ended. It throws what broke a thread, such as a store that cannot be read. */
    boolean awaitEnd(Duration timeout) throws InterruptedException {
        boolean ended = finished.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
        Throwable broken = breakdown;
        if (broken != null) {
            Throwables.throwIfUnchecked(broken);
        }
        return ended;
    }

    /** A thread whose trial is overdue is interrupted and replaced, since the target may never return. */
    void enforceDeadlines() {
        for (TrialThread thread : active) {
            thread.storeFirstViolation();
            if (thread.recordIfOverdue() || thread.isGivenUp()) {
                replace(thread);
            }
        }
    }

    /** Either the supervisor or the thread itself may ask for it, and only the first is heard. */
    private void replace(TrialThread thread) {
        if (deactivate(thread)) {
            startThreadOrStop();
        }
    }

    /** Ends the attempts that are under way. Only those with a violation or a cost get a new row. */
    @Override
    public void close() {
        closed = true;
        List<TrialThread> grading =
                active.stream().filter(thread -> !thread.abandonOrInterrupt()).toList();
        long deadline = System.nanoTime() + TIME_TO_CLEAN_UP.toNanos();
        alive.forEach(thread -> thread.awaitEnd(deadline));
        // A grader that ignores the interrupt must not take its trial's violations with it.
        grading.forEach(TrialThread::recordInterrupted);
        // A target that never returns must not keep its environment on the disk.
        alive.forEach(TrialThread::closeEnvironment);
        threads.join(deadline);
    }

    private boolean startThread() {
        return threads.tryStart(() -> run(new TrialThread(loop, () -> closed)));
    }

    private void run(TrialThread thread) {
        alive.add(thread);
        active.add(thread);
        try {
            runTrials(thread);
        } catch (InterruptedException e) {
            control.stop(RunControl.INTERRUPTED);
        } catch (RuntimeException | Error e) {
            breakdown = e;
        }
        deactivate(thread);
        thread.end();
        alive.remove(thread);
    }

    private void runTrials(TrialThread thread) throws InterruptedException {
        long sliceEnds = System.nanoTime() + TIME_SLICE.toNanos();
        for (PendingTrial trial = nextTrial(); trial != null; trial = nextTrial()) {
            // Threads are added only while there are trials for them, two at a time so that all soon run.
            for (int added = 0; added < 2 && notYetStarted.get() > 0 && notYetStarted.getAndDecrement() > 0; added++) {
                startThread();
            }
            if (!thread.run(trial)) {
                replace(thread);
                return;
            } else if (threads.areShared() && System.nanoTime() - sliceEnds > 0 && startThread()) {
                return;
            }
        }
    }

    private void startThreadOrStop() {
        if (!noMoreTrials && !closed && !startThread() && active.isEmpty()) {
            control.stop("the executor would not run a trial on a thread of its own");
        }
    }

    private synchronized boolean deactivate(TrialThread thread) {
        boolean wasActive = active.remove(thread);
        if (wasActive && noMoreTrials && active.isEmpty()) {
            finished.countDown();
        }
        return wasActive;
    }

    /** One thread asks at a time, so that trials start in their order and a cost limit cuts off the last ones. */
    private @Nullable PendingTrial nextTrial() throws InterruptedException {
        synchronized (trials) {
            while (!closed && control.stopped() == null && trials.hasNext()) {
                PendingTrial trial = trials.next();
                if (control.admit(trial)) {
                    return trial;
                }
            }
        }
        noMoreTrials = true;
        return null;
    }
}
