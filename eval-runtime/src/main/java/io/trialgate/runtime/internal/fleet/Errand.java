package io.trialgate.runtime.internal.fleet;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.runtime.internal.bulk.Threads;
import io.trialgate.runtime.internal.context.RunContext;
import io.trialgate.runtime.internal.context.RunSettings;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.sitting.Journal;
import io.trialgate.runtime.internal.sitting.Shift;
import io.trialgate.runtime.internal.sitting.Supervisor;
import io.trialgate.runtime.internal.store.Revisions;
import io.trialgate.runtime.internal.store.RunFolder;
import io.trialgate.runtime.internal.store.StoredBatch;
import io.trialgate.runtime.internal.trial.Asker;
import io.trialgate.runtime.internal.trial.Ledger;
import io.trialgate.runtime.internal.trial.TrialRunner;
import io.trialgate.runtime.internal.trial.Work;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * One trial on a worker, where the same trial may be handed out again at any moment. Each attempt is claimed in the store
 * before it acts, and has row names of its own. Rows are read in the order of attempts, so one result stands.
 */
final class Errand {
    private static final int MOST_ATTEMPTS = 5;
    private static final int ROWS_AN_ATTEMPT = 4;
    private static final int ROWS_A_TRIAL = 1000;
    private static final String WORKER = ManagementFactory.getRuntimeMXBean().getName();

    private final Assignment assignment;
    private final Asker asker;
    private final int place;
    private final Work planned;
    private final BooleanSupplier cancelled;
    private final Journal journal;
    private final Supervisor supervisor;
    private Work latest;
    private int attempt;
    private int rows;

    Errand(Assignment assignment, Asker asker, int place, Work planned, BooleanSupplier cancelled) {
        this.assignment = assignment;
        this.asker = asker;
        this.place = place;
        this.planned = planned;
        this.latest = planned;
        this.cancelled = cancelled;
        this.journal = new Journal(assignment.run.folder(), this::store);
        this.supervisor = new Supervisor(journal, assignment.eval, null, assignment.outages);
    }

    /** Returns what the trial has cost in this sitting, whoever ran it. */
    CostLimit.Charge run() {
        List<RunFolder.Part> written = new ArrayList<>();

        while (!assignment.folder.claim(planned.batch(), place, attempt, assignment.clock.instant(), WORKER)) {
            int before = written.size();
            for (int row = 0; row < ROWS_AN_ATTEMPT && assignment.run.folder().hasTrials(part(row)); row++) {
                written.add(part(row));
            }
            if (written.size() > before) {
                StoredBatch batch = assignment.rows.batch(planned.batch(), written);
                Trial trial = batch.result(planned.label().id())
                        .trials()
                        .get(planned.earlier().number() - 1);
                latest = planned.after(trial, batch.evidence(planned.label().id(), trial));
                if (trial.status() != Status.NOT_RUN) {
                    return charge();
                }
            }
            attempt++;
        }
        make();
        return charge();
    }

    private void make() {
        LoadedEval eval = assignment.eval;

        TrialRunner runner = new TrialRunner(eval, asker, assignment.judging, supervisor::stop, null);
        Shift shift = new Shift(
                RunSettings.alone(cancelled),
                runner,
                supervisor,
                journal,
                done -> done.forEach(each -> latest = planned.after(each.trial(), each.evidence())));
        boolean mayAsk = attempt == 0
                || !runner.wouldAsk(latest)
                || eval.target().policy().mayRepeat();
        if (!mayAsk || attempt >= MOST_ATTEMPTS) {
            supervisor.record(
                    lost(
                            mayAsk
                                    ? "its worker was lost " + MOST_ATTEMPTS + " times"
                                    : "its worker was lost during the attempt, and the target may have acted, so it was not asked again; 'retries' allows that"));
            journal.flush();
            return;
        }
        try {
            shift.execute(
                    List.of(attempt == 0 ? latest : latest.afterLosing(attempt)).iterator());
        } catch (InterruptedException e) {
            throw Threads.cancelled();
        }
        if (cancelled.getAsBoolean()) {
            throw new CancellationException("a worker's trial was cancelled");
        }
        supervisor.heedOutages();
        if (supervisor.stopped() != null) {
            assignment.folder.halt(supervisor.stopped());
        }
    }

    private Work.Done lost(String why) {
        try (Ledger ledger = new Ledger(latest, assignment.eval.toolbox())) {
            return ledger.failed(Status.ENVIRONMENT_ERROR, why, Effort.UNTIMED, false);
        }
    }

    /** A row that comes after the decision is dropped, unless it has a violation: that opens the run again. */
    private void store(List<Work.Done> finished, Consumer<RunFolder.Part> writer) {
        boolean harmless =
                finished.stream().allMatch(done -> done.trial().violations().isEmpty());
        if (harmless && assignment.folder.isClosed()) {
            return;
        }
        noteRevisions();
        writer.accept(part(rows++));
        // Asked afterwards, since the run may have been decided while the row was on its way.
        if (!harmless && assignment.folder.isClosed()) {
            var unused = assignment
                    .run
                    .folder()
                    .beginSitting(assignment.clock.instant(), RunContext.ofSitting(assignment.eval.variables()));
        }
    }

    /** Before the row, since nobody comes back to a trial that has one. */
    private void noteRevisions() {
        Revisions revisions = supervisor.revisions();
        if (!assignment.revisionsNoted.contains(revisions)) {
            assignment.folder.note(revisions);
            assignment.revisionsNoted.add(revisions);
        }
    }

    private RunFolder.Part part(int row) {
        return new RunFolder.Part(
                planned.batch(),
                assignment.job.sitting(),
                (long) place * ROWS_A_TRIAL + (long) attempt * ROWS_AN_ATTEMPT + row);
    }

    private CostLimit.Charge charge() {
        return new Work.Done(planned, latest.earlier(), latest.evidence()).charge();
    }
}
