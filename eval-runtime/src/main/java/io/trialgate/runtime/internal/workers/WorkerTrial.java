package io.trialgate.runtime.internal.workers;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.CostLimit;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.LateFailures;
import io.trialgate.runtime.internal.pipeline.RunControl;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.TrialLoop;
import io.trialgate.runtime.internal.pipeline.TrialPipeline;
import io.trialgate.runtime.internal.pipeline.TrialWriter;
import io.trialgate.runtime.internal.trial.EvidenceCollector;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunFolder;
import io.trialgate.store.StoredBatch;
import io.trialgate.support.bulk.Threads;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One trial on a worker, where the same trial may be handed out again at any moment. Each attempt is claimed in the store
 * before it acts, and has row names of its own. Rows are read in the order of attempts, so one result stands.
 */
final class WorkerTrial {
    private static final int MAX_ATTEMPTS = 5;
    private static final int ROWS_AN_ATTEMPT = 4;
    private static final int ROWS_A_TRIAL = 1000;
    private static final String WORKER = ManagementFactory.getRuntimeMXBean().getName();

    private final WorkerJob workerJob;
    private final TrialPipeline pipeline;
    private final int place;
    private final PendingTrial planned;
    private final BooleanSupplier cancelled;
    private final TrialWriter writer;
    private final RunControl control;
    private PendingTrial latest;
    private int attempt;

    WorkerTrial(
            WorkerJob workerJob, TrialPipeline pipeline, int place, PendingTrial planned, BooleanSupplier cancelled) {
        this.workerJob = workerJob;
        this.pipeline = pipeline;
        this.place = place;
        this.planned = planned;
        this.latest = planned;
        this.cancelled = cancelled;
        this.writer = new TrialWriter(workerJob.eval, workerJob.run.folder(), this::store);
        this.control =
                new RunControl(workerJob.eval, workerJob.plan, writer, workerJob.outages, RunControl.Ownership.CLAIMED);
    }

    /** Returns what the trial has cost in this segment, whoever ran it. */
    CostLimit.Charge run() {

        while (!workerJob.folder.claim(
                planned.batch(), place, attempt, workerJob.setup.clock().instant(), WORKER)) {
            StoredBatch batch = workerJob
                    .run
                    .rows()
                    .batch(
                            planned.batch(),
                            IntStream.range(0, ROWS_AN_ATTEMPT)
                                    .mapToObj(this::part)
                                    .toList());
            String id = planned.label().id();
            Trial trial = batch.result(id).trials().get(planned.earlier().number() - 1);
            if (batch.segment(id, trial) == workerJob.job.segment()) {
                latest = planned.after(batch.explained(id, trial), batch.evidence(id, trial));
                if (trial.status() != Status.NOT_RUN) {
                    return charge();
                }
            }
            attempt++;
        }
        // Closing a job deletes its claims, so one that is won afterwards gives no right to act.
        if (!workerJob.folder.isClosed()) {
            attemptOnce();
        }
        return charge();
    }

    private void attemptOnce() {
        LoadedEval eval = workerJob.eval;

        TrialLoop loop = new TrialLoop(
                RunSettings.quiet(1, false, cancelled),
                pipeline,
                control,
                writer,
                written -> written.forEach(each -> latest = planned.after(each.trial(), each.evidence())));
        boolean mayAsk = attempt == 0
                || !pipeline.source().callsTarget(latest.evidence())
                || eval.target().policy().mayRepeat();
        if (!mayAsk || attempt >= MAX_ATTEMPTS) {
            control.record(
                    lost(
                            mayAsk
                                    ? "its worker was lost " + MAX_ATTEMPTS + " times"
                                    : "its worker was lost during the attempt, and the target may have acted, so it was not asked again; 'retries' allows that"));
            loop.flush();
            return;
        }
        try {
            loop.run(List.of(attempt == 0 ? latest : latest.withLostAttempts(attempt))
                    .iterator());
        } catch (InterruptedException e) {
            throw Threads.cancelled();
        } catch (UncheckedIOException e) {
            storeCriticalFailures();
            throw e;
        }
        if (cancelled.getAsBoolean()) {
            throw new CancellationException("a worker's trial was cancelled");
        }
        control.stopIfTargetIsDown();
        if (control.stopped() != null) {
            workerJob.folder.halt(control.stopped());
        }
    }

    /** Another attempt would take this one's place, so the worker waits for the store for as long as it lives. */
    private void storeCriticalFailures() {
        while (!writer.unstoredCriticalFailures().isEmpty()) {
            try {
                Thread.sleep(TrialLoop.RETRY.toMillis());
                writer.flush();
            } catch (UncheckedIOException e) {
                // The store is still out of reach.
            } catch (InterruptedException e) {
                throw Threads.cancelled();
            }
        }
    }

    private FinishedTrial lost(String why) {
        return TrialGrader.ungraded(
                latest,
                new EvidenceCollector(latest, workerJob.eval.loadedTools())
                        .failed(Status.ENVIRONMENT_ERROR, why, Effort.UNTIMED, false));
    }

    /** A row that comes after the decision is dropped, unless it is a critical failure: then the run is decided again. */
    private void store(List<FinishedTrial> finished, long number, Consumer<RunFolder.Part> write) {
        boolean harmless = !new CaseResult(
                        planned.label(),
                        finished.stream().map(FinishedTrial::trial).toList())
                .hasCriticalFailure();
        if (harmless && workerJob.folder.isClosed()) {
            return;
        }
        noteRevisions();
        write.accept(part(Math.toIntExact(number)));
        // Asked afterwards, since the run may have been decided while the row was on its way.
        if (!harmless && workerJob.folder.isClosed()) {
            LateFailures.decideAgain(workerJob.setup, workerJob.job.run(), workerJob.baseline);
        }
    }

    /** Before the row, since nobody comes back to a trial that has one. */
    private void noteRevisions() {
        ModelRevisions revisions = writer.revisions();
        if (!workerJob.revisionsNoted.contains(revisions)) {
            workerJob.folder.note(revisions);
            workerJob.revisionsNoted.add(revisions);
        }
    }

    private RunFolder.Part part(int row) {
        return new RunFolder.Part(
                planned.batch(),
                workerJob.job.segment(),
                (long) place * ROWS_A_TRIAL + (long) attempt * ROWS_AN_ATTEMPT + row);
    }

    private CostLimit.Charge charge() {
        return new FinishedTrial(planned, latest.earlier(), latest.evidence()).charge();
    }
}
