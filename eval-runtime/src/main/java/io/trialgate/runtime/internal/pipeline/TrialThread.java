package io.trialgate.runtime.internal.pipeline;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Response;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TrialContext;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.runtime.internal.trial.TrialMonitor;
import io.trialgate.runtime.internal.trial.TrialTimer;
import io.trialgate.support.io.MemoryClaim;
import io.trialgate.support.io.OutputBuffer;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One of {@link TrialThreads}, with the attempt that it is making. It is made on that thread, and watched from another. */
final class TrialThread implements TrialMonitor {
    private final Thread thread = Thread.currentThread();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final TrialLoop loop;
    private final RunControl control;
    private final TrialContext context;
    private final BooleanSupplier closed;
    private volatile @Nullable TrialTimer attempt;
    private volatile boolean givenUp;

    /** {@code closed} is true once no further attempt is wanted. */
    TrialThread(TrialLoop loop, BooleanSupplier closed) {
        this.loop = loop;
        this.control = loop.control();
        this.context = loop.settings().context();
        this.closed = closed;
    }

    /** Returns false if the trial was recorded by whoever abandoned it. */
    boolean run(PendingTrial trial) throws InterruptedException {
        try (MemoryClaim memory = MemoryClaim.open(this::pauseClock)) {
            return context.call(() -> runAndRecord(trial, memory));
        }
    }

    private void pauseClock(boolean paused) {
        TrialTimer current = attempt;
        if (current != null) {
            current.setPaused(paused);
        }
    }

    /** It records within the user's wrapper, so that one which throws afterwards loses no row. */
    private boolean runAndRecord(PendingTrial trial, MemoryClaim memory) throws InterruptedException {
        Optional<FinishedTrial> row = loop.pipeline().run(trial, this);
        attemptEnded();
        if (row.isEmpty() || givenUp) {
            // The wrapper may have to roll back, which our interrupt must not disturb.
            Thread.interrupted();
            return false;
        }
        control.record(row.get());
        if (!memory.isEmpty() || isLarge(row.get())) {
            // A large row leaves the heap before this thread, or one that waits for its memory, takes in another.
            awaitStored(closed);
        }
        return true;
    }

    /** An output of Java code was never read through a claim. */
    private static boolean isLarge(FinishedTrial row) {
        Response response = row.evidence().response();
        return response != null
                && response.output().isText()
                && response.output().text().length() > OutputBuffer.SMALL;
    }

    /** The thread may be the caller's, and goes back with no interrupt of ours. */
    synchronized void end() {
        ended.countDown();
        if (Thread.interrupted()) {
            interrupted();
        }
    }

    void awaitEnd(long deadlineNanos) {
        var unused =
                Uninterruptibles.awaitUninterruptibly(ended, deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    /** True once another thread has recorded this one's trial, whose grader did not stop. */
    boolean isGivenUp() {
        return givenUp;
    }

    /** Returns true if the attempt had run out of time. */
    boolean recordIfOverdue() {
        TrialTimer current = attempt;
        if (current == null || !current.enforceDeadlines()) {
            return false;
        }
        control.record(rowOf(current, current.timedOut()));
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
            if (closed.getAsBoolean()) {
                started.abandon();
            }
            if (started.isCompleted()
                    || !control.ownership().needsStartRow(started.collector().trial())) {
                return;
            }
            loop.writer().addProvisional(rowOf(started, started.collector().begun()));
        }
        awaitStored(started::isCompleted);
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
        recordInterrupted();
        return true;
    }

    /** An attempt that left nothing worth keeping gets its earlier row back, so that a resume runs it. */
    void recordInterrupted() {
        TrialTimer current = attempt;
        if (current == null) {
            return;
        }
        PendingTrial trial = current.collector().trial();
        Optional<Observation> observed = current.interrupted();
        if (observed.isPresent()) {
            control.record(rowOf(current, observed.get()));
        } else if (control.ownership().needsStartRow(trial)) {
            loop.writer().addProvisional(new FinishedTrial(trial, trial.earlier(), trial.evidence()));
        }
    }

    void closeEnvironment() {
        TrialTimer current = attempt;
        if (current != null) {
            current.collector().close();
        }
    }

    /** Returns once the rows so far are stored, or there is no more need to wait. */
    private void awaitStored(BooleanSupplier needless) {
        while (!needless.getAsBoolean()) {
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
}
