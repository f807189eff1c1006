package io.trialgate.runtime.internal.pipeline;

import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Starts threads for some trials and, until they have ended, keeps their deadlines and writes their rows. */
public record TrialLoop(
        RunSettings settings,
        TrialPipeline pipeline,
        RunControl control,
        TrialWriter writer,
        Consumer<List<FinishedTrial>> onWritten) {
    /** How often finished trials are written and deadlines checked. Trials that end within it share a write. */
    private static final Duration TICK = Duration.ofMillis(10);

    public void run(Iterator<PendingTrial> trials) throws InterruptedException {
        try (TrialThreads threads = new TrialThreads(trials, this)) {
            while (!threads.awaitEnd(writer.isBehind() ? Duration.ZERO : TICK) && control.stopped() == null) {
                threads.enforceDeadlines();
                flush();
                if (settings.cancelled().getAsBoolean()) {
                    control.stop("it was cancelled");
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            flushAfter(e);
            throw e;
        }
        flush();
    }

    public void flush() {
        writer.flush(onWritten);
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
