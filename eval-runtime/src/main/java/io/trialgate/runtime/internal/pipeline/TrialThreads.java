package io.trialgate.runtime.internal.pipeline;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.runtime.internal.trial.LiveAttempt;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TrialRunner;
import io.trialgate.support.bulk.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The threads, or hands, that run a backlog of trials. Its owner calls {@link #enforceDeadlines} while it waits for them. */
final class TrialThreads implements AutoCloseable {
    private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(3);

    /** How long a hand keeps a thread of a shared executor before it queues up again, so that other runs get on too. */
    private static final Duration TURN = Duration.ofMillis(50);

    private final Iterator<PendingTrial> backlog;
    private final TrialRunner runner;
    private final RunControl supervisor;
    private final Threads threads;
    private final Set<Hand> active = ConcurrentHashMap.newKeySet();
    private final Set<Hand> unfinished = ConcurrentHashMap.newKeySet();
    private final AtomicInteger vacancies;
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean exhausted;
    private volatile boolean dismissed;
    private volatile @Nullable Throwable breakdown;

    TrialThreads(Iterator<PendingTrial> backlog, RunSettings settings, TrialRunner runner, RunControl supervisor) {
        this.backlog = backlog;
        this.runner = runner;
        this.supervisor = supervisor;
        this.threads = new Threads("trial", settings.executor());
        this.vacancies = new AtomicInteger(settings.concurrency() - 1);
        hireOrStop();
    }

    /** Whether all trials have ended. It throws what broke a hand, such as a store that cannot be read. */
    boolean awaitEnd(Duration patience) throws InterruptedException {
        boolean ended = finished.await(patience.toNanos(), TimeUnit.NANOSECONDS);
        Throwable broken = breakdown;
        if (broken != null) {
            Throwables.throwIfUnchecked(broken);
        }
        return ended;
    }

    /** A hand whose trial is overdue is interrupted and replaced, since the target may never return. */
    void enforceDeadlines() {
        for (Hand hand : active) {
            hand.storeViolations();
            LiveAttempt attempt = hand.attempt;
            if (attempt != null && attempt.enforceDeadlines()) {
                supervisor.record(attempt.timedOut());
                leave(hand);
                hireOrStop();
            }
        }
    }

    /** Ends the attempts that are under way, whose trials stay as they were. */
    @Override
    public void close() {
        dismissed = true;
        List<Hand> grading = new ArrayList<>();
        for (Hand hand : active) {
            if (!hand.dismiss()) {
                grading.add(hand);
            }
        }
        long deadline = System.nanoTime() + TIME_TO_CLEAN_UP.toNanos();
        for (Hand hand : unfinished) {
            var unused = Uninterruptibles.awaitUninterruptibly(
                    hand.ended, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
        // A grader that ignores the interrupt must not take its trial's violations with it.
        attemptsOf(grading).forEach(attempt -> attempt.interrupted().ifPresent(supervisor::record));
        // A target that never returns must not keep its environment on the disk.
        attemptsOf(unfinished).forEach(attempt -> attempt.collector().close());
        threads.join(deadline);
    }

    private static Stream<LiveAttempt> attemptsOf(Collection<Hand> hands) {
        return hands.stream().map(hand -> hand.attempt).filter(Objects::nonNull);
    }

    private boolean hire() {
        return threads.tryStart(() -> new Hand().run());
    }

    private void hireOrStop() {
        if (!exhausted && !hire() && active.isEmpty()) {
            supervisor.stop("the executor would not run a trial on a thread of its own");
        }
    }

    private synchronized void leave(Hand hand) {
        if (active.remove(hand) && exhausted && active.isEmpty()) {
            finished.countDown();
        }
    }

    private @Nullable PendingTrial take() throws InterruptedException {
        while (!dismissed && supervisor.stopped() == null) {
            PendingTrial work;
            synchronized (backlog) {
                if (!backlog.hasNext()) {
                    break;
                }
                work = backlog.next();
            }
            if (supervisor.admit(work)) {
                return work;
            }
        }
        exhausted = true;
        return null;
    }

    private final class Hand {
        private final Thread thread = Thread.currentThread();
        private final CountDownLatch ended = new CountDownLatch(1);
        private volatile @Nullable LiveAttempt attempt;

        void run() {
            unfinished.add(this);
            active.add(this);
            try {
                work();
            } catch (InterruptedException e) {
                supervisor.stop("it was interrupted");
            } catch (RuntimeException | Error e) {
                breakdown = e;
            }
            leave(this);
            synchronized (this) {
                // The thread may be the caller's, and goes back with no interrupt of ours.
                ended.countDown();
                Thread.interrupted();
            }
            unfinished.remove(this);
        }

        private void work() throws InterruptedException {
            long turnEnds = System.nanoTime() + TURN.toNanos();
            for (PendingTrial work = take(); work != null; work = take()) {
                // The crew grows only as long as there is work for it, and doubles so as to be whole soon.
                for (int hired = 0; hired < 2 && vacancies.get() > 0 && vacancies.getAndDecrement() > 0; hired++) {
                    hire();
                }
                PendingTrial.Done done = runner.run(work, this::watch);
                unwatch();
                if (done == null) {
                    return;
                }
                supervisor.record(done);
                if (threads.areShared() && System.nanoTime() - turnEnds > 0 && hire()) {
                    return;
                }
            }
        }

        private synchronized void watch(LiveAttempt started) {
            attempt = started;
            if (dismissed) {
                started.abandon();
            }
        }

        private synchronized void unwatch() {
            attempt = null;
        }

        /** Under the lock that {@link #unwatch} takes, so that the trial's own row comes later. */
        synchronized void storeViolations() {
            LiveAttempt current = attempt;
            if (current != null) {
                current.collector().forewarning().ifPresent(supervisor::forewarn);
            }
        }

        /** Returns whether it abandoned an attempt, which is then accounted for. */
        synchronized boolean dismiss() {
            LiveAttempt current = attempt;
            if (current != null && current.abandon()) {
                current.interrupted().ifPresent(supervisor::record);
                return true;
            } else if (ended.getCount() > 0) {
                thread.interrupt();
            }
            return false;
        }
    }
}
