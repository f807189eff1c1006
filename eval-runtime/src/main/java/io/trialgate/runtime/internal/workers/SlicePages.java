package io.trialgate.runtime.internal.workers;

import io.trialgate.ports.Labour;
import io.trialgate.runtime.internal.pipeline.TrialPlan;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Cuts the trials of a job's plan into slices for the executor, a page at a time. A page never spans two stages. */
final class SlicePages {
    static final int MAX_SLICES = 500;
    private static final int MAX_SLICE = 50;

    /** Each of the trials that run at once should get several slices, so that all end at about the same time. */
    private static final int SLICES_PER_THREAD = 16;

    private final WorkerJob workerJob;
    private final List<Labour.Slice> slices = new ArrayList<>();
    private final int length;
    private long passedOver;

    private SlicePages(WorkerJob workerJob) {
        this.workerJob = workerJob;
        long trials = workerJob.run.record().plannedTrials();
        // Cost is checked between slices.
        length = workerJob.job.costLimit() != null
                ? 1
                : (int) Math.max(1, Math.min(MAX_SLICE, trials / SLICES_PER_THREAD / workerJob.job.concurrency()));
    }

    static Labour.Page page(WorkerJob workerJob, Labour.Cursor cursor) {
        return new SlicePages(workerJob).from(cursor);
    }

    private Labour.Page from(Labour.Cursor cursor) {
        List<TrialPlan.Batch> batches = workerJob.plan.batches();
        if (cursor.batch() >= batches.size() || workerJob.folder.isHalted()) {
            return new Labour.Page(List.of(), 0, null);
        }
        int stage = batches.get(cursor.batch()).stage();
        boolean newStage = cursor.batch() > 0
                && cursor.trial() == 0
                && batches.get(cursor.batch() - 1).stage() != stage;
        boolean criticalOnly = cursor.criticalOnly() || (newStage && workerJob.plan.hasFailedBefore(stage));
        int batch = cursor.batch();
        for (int start = cursor.trial();
                batch < batches.size() && batches.get(batch).stage() == stage;
                batch++, start = 0) {
            OptionalInt rest = cut(batches.get(batch), start, criticalOnly);
            if (rest.isPresent()) {
                return new Labour.Page(slices, passedOver, new Labour.Cursor(batch, rest.getAsInt(), criticalOnly));
            }
        }
        return new Labour.Page(
                slices, passedOver, batch == batches.size() ? null : new Labour.Cursor(batch, 0, criticalOnly));
    }

    /** Returns the place at which the page was full, if it was. */
    private OptionalInt cut(TrialPlan.Batch planned, int start, boolean criticalOnly) {
        TrialPlan.OpenTrials open = workerJob.batch(planned.number());
        int room = 0;
        for (int place = start; place < open.size(); place++) {
            PendingTrial trial = open.byPlace().get(place);
            boolean critical = trial != null && trial.label().critical();
            if (trial == null || (criticalOnly && !critical)) {
                passedOver++;
            } else if (room > 0) {
                Labour.Slice last = slices.get(slices.size() - 1);
                slices.set(
                        slices.size() - 1,
                        new Labour.Slice(planned.number(), last.from(), place + 1, last.critical() && critical));
                room--;
            } else if (slices.size() == MAX_SLICES) {
                return OptionalInt.of(place);
            } else {
                slices.add(new Labour.Slice(planned.number(), place, place + 1, critical));
                room = length - 1;
            }
        }
        return OptionalInt.empty();
    }
}
