package io.trialgate.runtime.internal.pipeline;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TrialContext;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.runtime.internal.trial.TrialMonitor;
import io.trialgate.runtime.internal.trial.TrialTimer;
import io.trialgate.support.bulk.Threads;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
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
    private final TrialContext context;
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
        this.context = loop.settings().context();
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
            TrialTimer attempt = thread.attempt;
            if (attempt != null && attempt.enforceDeadlines()) {
                control.record(rowOf(attempt, attempt.timedOut()));
                replace(thread);
            } else if (thread.givenUp) {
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
        for (TrialThread thread : alive) {
            var unused = Uninterruptibles.awaitUninterruptibly(
                    thread.ended, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
        // A grader that ignores the interrupt must not take its trial's violations with it.
        attemptsOf(grading).forEach(this::recordInterrupted);
        // A target that never returns must not keep its environment on the disk.
        attemptsOf(alive).forEach(attempt -> attempt.collector().close());
        threads.join(deadline);
    }

    /** An attempt that left nothing worth keeping gets its earlier row back, so that a resume runs it. */
    private void recordInterrupted(TrialTimer attempt) {
        PendingTrial trial = attempt.collector().trial();
        Optional<Observation> observed = attempt.interrupted();
        if (observed.isPresent()) {
            control.record(rowOf(attempt, observed.get()));
        } else if (control.custody().announces(trial)) {
            loop.writer().addProvisional(new FinishedTrial(trial, trial.earlier(), trial.evidence()));
        }
    }

    /** Returns once the rows so far are stored, or the attempt has been abandoned. */
    private void awaitStored(TrialTimer attempt) {
        while (!attempt.isCompleted()) {
            try {
                loop.writer().flush();
                return;
            } catch (UncheckedIOException e) {
                // The loop meets the same failure, and decides when to give up.
                Uninterruptibles.sleepUninterruptibly(TrialLoop.RETRY);
            }
        }
    }

    private static FinishedTrial rowOf(TrialTimer attempt, Observation observed) {
        return TrialGrader.ungraded(attempt.collector().trial(), observed);
    }

    private static Stream<TrialTimer> attemptsOf(Collection<TrialThread> threads) {
        return threads.stream().map(thread -> thread.attempt).filter(Objects::nonNull);
    }

    private boolean startThread() {
        return threads.tryStart(() -> new TrialThread().run());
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

    private @Nullable PendingTrial nextTrial() throws InterruptedException {
        while (!closed && control.stopped() == null) {
            PendingTrial trial;
            synchronized (trials) {
                if (!trials.hasNext()) {
                    break;
                }
                trial = trials.next();
            }
            if (control.admit(trial)) {
                return trial;
            }
        }
        noMoreTrials = true;
        return null;
    }

    /** One thread, which runs trials one after another. */
    private final class TrialThread implements TrialMonitor {
        private final Thread thread = Thread.currentThread();
        private final CountDownLatch ended = new CountDownLatch(1);
        private volatile @Nullable TrialTimer attempt;

        /** True once another thread has recorded this one's trial, whose grader did not stop. */
        private volatile boolean givenUp;

        void run() {
            alive.add(this);
            active.add(this);
            try {
                runTrials();
            } catch (InterruptedException e) {
                control.stop(RunControl.INTERRUPTED);
            } catch (RuntimeException | Error e) {
                breakdown = e;
            }
            deactivate(this);
            synchronized (this) {
                // The thread may be the caller's, and goes back with no interrupt of ours.
                ended.countDown();
                if (Thread.interrupted()) {
                    interrupted();
                }
            }
            alive.remove(this);
        }

        private void runTrials() throws InterruptedException {
            long sliceEnds = System.nanoTime() + TIME_SLICE.toNanos();
            for (PendingTrial trial = nextTrial(); trial != null; trial = nextTrial()) {
                // Threads are added only while there are trials for them, two at a time so that all soon run.
                for (int added = 0;
                        added < 2 && notYetStarted.get() > 0 && notYetStarted.getAndDecrement() > 0;
                        added++) {
                    startThread();
                }
                PendingTrial next = trial;
                if (!context.call(() -> runTrial(next))) {
                    replace(this);
                    return;
                } else if (threads.areShared() && System.nanoTime() - sliceEnds > 0 && startThread()) {
                    return;
                }
            }
        }

        /** Returns false if the trial was recorded by whoever abandoned it. A wrapper that throws afterwards loses no row. */
        private boolean runTrial(PendingTrial trial) throws InterruptedException {
            Optional<FinishedTrial> row = loop.pipeline().run(trial, this);
            attemptEnded();
            if (row.isEmpty() || givenUp) {
                // The wrapper may have to roll back, which our interrupt must not disturb.
                Thread.interrupted();
                return false;
            }
            control.record(row.get());
            return true;
        }

        /** On the calling thread it is meant for the run. Elsewhere it is the target's own doing. */
        @Override
        public void interrupted() {
            TrialTimer current = attempt;
            if (context.onCallingThread() && (current == null || !current.isCompleted())) {
                control.stop(RunControl.INTERRUPTED);
                abandon();
            }
        }

        @Override
        public synchronized void giveUp(FinishedTrial row) {
            TrialTimer current = attempt;
            if (current != null) {
                current.abandon();
            }
            givenUp = true;
            control.record(row);
        }

        @Override
        public void thrown(PendingTrial trial, String thrower, Throwable thrown) {
            trial.logThrown(control.eval(), thrower, thrown);
        }

        @Override
        public boolean isBoundToThread() {
            return context.isBoundToThread();
        }

        /** A row says first that the attempt has begun, where a second try must not take the place of one whose end is lost. */
        @Override
        public void attemptStarted(TrialTimer started) {
            synchronized (this) {
                attempt = started;
                if (closed) {
                    started.abandon();
                }
                if (started.isCompleted()
                        || !control.custody().announces(started.collector().trial())) {
                    return;
                }
                loop.writer().addProvisional(rowOf(started, started.collector().begun()));
            }
            awaitStored(started);
        }

        @Override
        public void stopRun(String why) {
            control.stop(why);
        }

        private synchronized void attemptEnded() {
            attempt = null;
        }

        /**
         * Queues a violation at once, so that a kill and a resume cannot clear it. It holds the lock that
         * {@link #attemptEnded} takes, so that the trial's own row comes later.
         */
        synchronized void storeFirstViolation() {
            TrialTimer current = attempt;
            if (current != null) {
                current.collector()
                        .takeFirstViolation()
                        .ifPresent(observed -> loop.writer().addProvisional(rowOf(current, observed)));
            }
        }

        /** Returns true if it abandoned an attempt, and false if it could only interrupt the thread, as during grading. */
        synchronized boolean abandonOrInterrupt() {
            if (givenUp || abandon()) {
                return true;
            } else if (ended.getCount() > 0) {
                thread.interrupt();
            }
            return false;
        }

        private synchronized boolean abandon() {
            TrialTimer current = attempt;
            if (current == null || !current.abandon()) {
                return false;
            }
            recordInterrupted(current);
            return true;
        }
    }
}
