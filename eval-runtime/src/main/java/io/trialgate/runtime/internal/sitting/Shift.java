package io.trialgate.runtime.internal.sitting;

import io.trialgate.runtime.internal.context.RunSettings;
import io.trialgate.runtime.internal.trial.TrialRunner;
import io.trialgate.runtime.internal.trial.Work;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Sees some trials through: it keeps their deadlines and writes their rows while a crew runs them. */
public record Shift(
        RunSettings settings,
        TrialRunner runner,
        Supervisor supervisor,
        Journal journal,
        Consumer<List<Work.Done>> onWritten) {
    /** How often finished trials are written and deadlines checked. Trials that end within it share a write. */
    private static final Duration TICK = Duration.ofMillis(10);

    public void execute(Iterator<Work> work) throws InterruptedException {
        try (Crew crew = new Crew(work, settings, runner, supervisor)) {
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
