package io.trialgate.runtime.internal.pipeline;

import com.google.common.base.Stopwatch;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.RunResult;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts threads for some trials and, until they have ended, keeps their deadlines and writes their rows. */
public final class TrialLoop {
    /** How long it waits before it tries a store again that has failed. */
    public static final Duration RETRY = Duration.ofMillis(200);

    /** How often finished trials are written and deadlines checked. Trials that end within it share a write. */
    private static final Duration TICK = Duration.ofMillis(10);

    private static final Duration STORE_RETRY_LIMIT = Duration.ofSeconds(30);

    private final RunSettings settings;
    private final TrialPipeline pipeline;
    private final RunControl control;
    private final TrialWriter writer;
    private final Consumer<List<FinishedTrial>> onWritten;
    private final Stopwatch outage = Stopwatch.createUnstarted();

    public TrialLoop(
            RunSettings settings,
            TrialPipeline pipeline,
            RunControl control,
            TrialWriter writer,
            Consumer<List<FinishedTrial>> onWritten) {
        this.settings = settings;
        this.pipeline = pipeline;
        this.control = control;
        this.writer = writer;
        this.onWritten = onWritten;
    }

    RunSettings settings() {
        return settings;
    }

    TrialPipeline pipeline() {
        return pipeline;
    }

    RunControl control() {
        return control;
    }

    TrialWriter writer() {
        return writer;
    }

    public void run(Iterator<PendingTrial> trials) throws InterruptedException {
        try {
            if (settings.context().onCallingThread()) {
                CallingThread caller = new CallingThread(control);
                caller.serve(() -> supervise(trials, caller, () -> {}), this::report);
            } else {
                supervise(trials, settings.executor(), this::report);
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            flushAfter(e);
            throw e;
        }
        while (writer.isFailing() && !settings.cancelled().getAsBoolean()) {
            Thread.sleep(RETRY.toMillis());
            tryFlush();
        }
        flush();
    }

    private void supervise(Iterator<PendingTrial> trials, @Nullable Executor executor, Runnable afterWriting)
            throws InterruptedException {
        try (TrialThreads threads = new TrialThreads(trials, this, executor)) {
            while (!threads.awaitEnd(pause()) && control.stopped() == null) {
                threads.enforceDeadlines();
                tryFlush();
                afterWriting.run();
                if (settings.cancelled().getAsBoolean()) {
                    control.stop(RunResult.CANCELLED);
                }
            }
        }
        // The calling thread may be held up in a trial that was given up on.
        tryFlush();
    }

    private void report() {
        writer.takeWritten(onWritten);
    }

    /** Stores the rows that wait, and throws at once if it cannot. */
    public void flush() {
        try {
            writer.flush();
        } finally {
            report();
        }
    }

    private Duration pause() {
        return writer.isFailing() ? RETRY : writer.isQueueFull() ? Duration.ZERO : TICK;
    }

    /** Throws only once the store has been failing for too long. Meanwhile no trial starts. */
    private void tryFlush() {
        try {
            writer.flush();
            outage.reset();
        } catch (UncheckedIOException e) {
            if (!outage.isRunning()) {
                outage.start();
                settings.listener()
                        .warned(e.getMessage() + ". The results are kept, and it is tried again for "
                                + STORE_RETRY_LIMIT.toSeconds() + " seconds");
            } else if (outage.elapsed().compareTo(STORE_RETRY_LIMIT) > 0) {
                throw e;
            }
        }
    }

    /** Trials that ended before a breakdown are kept, or a resume would give their failures a second chance. */
    private void flushAfter(Throwable breakdown) {
        try {
            flush();
        } catch (RuntimeException e) {
            breakdown.addSuppressed(new IllegalStateException("finished trials could not be stored", e));
        }
    }
}
