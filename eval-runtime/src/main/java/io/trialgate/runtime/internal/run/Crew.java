package io.trialgate.runtime.internal.run;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Iterator;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The threads that run a backlog of trials. Its owner calls {@link #enforceDeadlines} while it waits for them. */
final class Crew implements AutoCloseable {
    private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(3);

    private final Iterator<Work> backlog;
    private final TrialRunner runner;
    private final Supervisor supervisor;
    private final Set<Worker> workers = ConcurrentHashMap.newKeySet();
    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private final AtomicInteger vacancies;
    private final AtomicInteger working = new AtomicInteger();
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean dismissed;
    private volatile @Nullable Throwable breakdown;

    Crew(Iterator<Work> backlog, int size, TrialRunner runner, Supervisor supervisor) {
        this.backlog = backlog;
        this.runner = runner;
        this.supervisor = supervisor;
        this.vacancies = new AtomicInteger(size - 1);
        hire();
    }

    /** Whether all trials have ended. It throws what broke a worker, such as a store that cannot be read. */
    boolean awaitEnd(Duration patience) throws InterruptedException {
        boolean ended = finished.await(patience.toNanos(), TimeUnit.NANOSECONDS);
        Throwable broken = breakdown;
        if (broken != null) {
            Throwables.throwIfUnchecked(broken);
        }
        return ended;
    }

    /** A worker whose trial is overdue is interrupted and replaced, since the target may never return. */
    void enforceDeadlines() {
        for (Worker worker : workers) {
            LiveAttempt attempt = worker.attempt;
            if (attempt != null && attempt.enforceDeadlines()) {
                supervisor.record(attempt.timedOut());
                hire();
                leave(worker);
            }
        }
    }

    /** Ends the attempts that are under way, whose trials stay as they were. */
    @Override
    public void close() {
        dismissed = true;
        for (Worker worker : workers) {
            LiveAttempt attempt = worker.attempt;
            if (attempt == null || !attempt.abandon()) {
                worker.thread.interrupt();
            }
        }
        long deadline = System.nanoTime() + TIME_TO_CLEAN_UP.toNanos();
        threads.forEach(thread -> Uninterruptibles.joinUninterruptibly(thread, deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
    }

    private void hire() {
        Worker worker = new Worker();
        working.incrementAndGet();
        workers.add(worker);
        threads.add(worker.thread);
        worker.thread.start();
    }

    private void leave(Worker worker) {
        if (workers.remove(worker) && working.decrementAndGet() == 0) {
            finished.countDown();
        }
    }

    private @Nullable Work take() throws InterruptedException {
        while (!dismissed && supervisor.stopped() == null) {
            Work work;
            synchronized (backlog) {
                work = backlog.hasNext() ? backlog.next() : null;
            }
            if (work == null || supervisor.admit(work)) {
                return work;
            }
        }
        return null;
    }

    private final class Worker {
        final Thread thread = Threads.daemon("trial", this::work);
        volatile @Nullable LiveAttempt attempt;

        private void work() {
            try {
                for (Work work = take(); work != null; work = take()) {
                    // The crew grows only as long as there is work for it, and doubles so as to be whole soon.
                    for (int hired = 0; hired < 2 && vacancies.get() > 0 && vacancies.getAndDecrement() > 0; hired++) {
                        hire();
                    }
                    Work.Done done = runner.run(work, this::watch);
                    if (done == null) {
                        return;
                    }
                    supervisor.record(done);
                }
            } catch (InterruptedException e) {
                breakdown = dismissed ? null : new IllegalStateException("a grader was interrupted", e);
            } catch (RuntimeException | Error e) {
                breakdown = e;
            }
            leave(this);
        }

        private void watch(LiveAttempt started) {
            attempt = started;
            if (dismissed) {
                started.abandon();
            }
        }
    }
}
