package io.trialgate.runtime.internal.pipeline;

import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TrialRunner;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Sees some trials through: it keeps their deadlines and writes their rows while a crew runs them. */
public record TrialLoop(
        RunSettings settings,
        TrialRunner runner,
        RunControl supervisor,
        TrialWriter journal,
        Consumer<List<PendingTrial.Done>> onWritten) {
    /** How often finished trials are written and deadlines checked. Trials that end within it share a write. */
    private static final Duration TICK = Duration.ofMillis(10);

    public void execute(Iterator<PendingTrial> work) throws InterruptedException {
        try (TrialThreads crew = new TrialThreads(work, settings, runner, supervisor)) {
            while (!crew.awaitEnd(journal.isBehind() ? Duration.ZERO : TICK) && supervisor.stopped() == null) {
                crew.enforceDeadlines();
                write();
                if (settings.cancelled().getAsBoolean()) {
                    supervisor.stop("it was cancelled");
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            rescue(e);
            throw e;
        }
        write();
    }

    private void write() {
        onWritten.accept(journal.flush());
    }

    /** Trials that ended before a breakdown are kept, or a resume would give their failures a second chance. */
    private void rescue(Throwable breakdown) {
        try {
            write();
        } catch (RuntimeException e) {
            breakdown.addSuppressed(new IllegalStateException("finished trials could not be stored", e));
        }
    }
}
