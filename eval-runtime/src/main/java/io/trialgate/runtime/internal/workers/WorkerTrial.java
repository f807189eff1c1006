package io.trialgate.runtime.internal.workers;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.RunControl;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.TrialLoop;
import io.trialgate.runtime.internal.pipeline.TrialWriter;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.trial.EvidenceCollector;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TargetInvoker;
import io.trialgate.runtime.internal.trial.TrialRunner;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunFolder;
import io.trialgate.store.StoredBatch;
import io.trialgate.support.bulk.Threads;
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
final class WorkerTrial {
    private static final int MOST_ATTEMPTS = 5;
    private static final int ROWS_AN_ATTEMPT = 4;
    private static final int ROWS_A_TRIAL = 1000;
    private static final String WORKER = ManagementFactory.getRuntimeMXBean().getName();

    private final WorkerJob assignment;
    private final TargetInvoker asker;
    private final int place;
    private final PendingTrial planned;
    private final BooleanSupplier cancelled;
    private final TrialWriter journal;
    private final RunControl supervisor;
    private PendingTrial latest;
    private int attempt;
    private int rows;

    WorkerTrial(WorkerJob assignment, TargetInvoker asker, int place, PendingTrial planned, BooleanSupplier cancelled) {
        this.assignment = assignment;
        this.asker = asker;
        this.place = place;
        this.planned = planned;
        this.latest = planned;
        this.cancelled = cancelled;
        this.journal = new TrialWriter(assignment.run.folder(), this::store);
        this.supervisor = new RunControl(journal, assignment.eval, null, assignment.outages);
    }

    /** Returns what the trial has cost in this segment, whoever ran it. */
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
        TrialLoop shift = new TrialLoop(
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

    private PendingTrial.Done lost(String why) {
        try (EvidenceCollector collector = new EvidenceCollector(latest, assignment.eval.loadedTools())) {
            return collector.failed(Status.ENVIRONMENT_ERROR, why, Effort.UNTIMED, false);
        }
    }

    /** A row that comes after the decision is dropped, unless it has a violation: that opens the run again. */
    private void store(List<PendingTrial.Done> finished, Consumer<RunFolder.Part> writer) {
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
                    .beginSegment(assignment.clock.instant(), RunContext.ofSegment(assignment.eval.variables()));
        }
    }

    /** Before the row, since nobody comes back to a trial that has one. */
    private void noteRevisions() {
        ModelRevisions revisions = supervisor.revisions();
        if (!assignment.revisionsNoted.contains(revisions)) {
            assignment.folder.note(revisions);
            assignment.revisionsNoted.add(revisions);
        }
    }

    private RunFolder.Part part(int row) {
        return new RunFolder.Part(
                planned.batch(),
                assignment.job.segment(),
                (long) place * ROWS_A_TRIAL + (long) attempt * ROWS_AN_ATTEMPT + row);
    }

    private CostLimit.Charge charge() {
        return new PendingTrial.Done(planned, latest.earlier(), latest.evidence()).charge();
    }
}
