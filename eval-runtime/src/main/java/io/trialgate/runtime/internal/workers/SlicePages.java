package io.trialgate.runtime.internal.workers;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Trial;
import io.trialgate.ports.Labour;
import io.trialgate.runtime.internal.pipeline.Backlog;
import io.trialgate.runtime.internal.pipeline.Stages;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.RunRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Cuts a job's open trials into slices, a page at a time. A page never spans two stages. */
final class SlicePages {
    private static final int MOST_SLICES = 500;
    private static final int LONGEST_SLICE = 50;

    /** Each lane should get several slices, so that all end at about the same time. */
    private static final int SLICES_A_LANE = 16;

    private final WorkerJob assignment;
    private final List<Labour.Slice> slices = new ArrayList<>();
    private final int length;
    private long passedOver;

    private SlicePages(WorkerJob assignment) {
        this.assignment = assignment;
        long trials = assignment.run.record().suites().stream()
                .mapToLong(RunRecord.StoredSuite::trials)
                .sum();
        // Cost is checked between slices.
        length = assignment.job.costLimit() != null
                ? 1
                : (int) Math.max(1, Math.min(LONGEST_SLICE, trials / SLICES_A_LANE / assignment.job.concurrency()));
    }

    static Labour.Page page(WorkerJob assignment, Labour.Cursor cursor) {
        return new SlicePages(assignment).from(cursor);
    }

    private Labour.Page from(Labour.Cursor cursor) {
        List<Stages.Lot> lots = assignment.lots;
        if (cursor.batch() >= lots.size() || assignment.folder.isHalted()) {
            return new Labour.Page(List.of(), 0, null);
        }
        int stage = lots.get(cursor.batch()).stage();
        boolean newStage = cursor.batch() > 0
                && cursor.trial() == 0
                && lots.get(cursor.batch() - 1).stage() != stage;
        boolean criticalOnly = cursor.criticalOnly() || (newStage && hasFailedBefore(stage));
        int batch = cursor.batch();
        for (int start = cursor.trial(); batch < lots.size() && lots.get(batch).stage() == stage; batch++, start = 0) {
            OptionalInt rest = cut(lots.get(batch), start, criticalOnly);
            if (rest.isPresent()) {
                return new Labour.Page(slices, passedOver, new Labour.Cursor(batch, rest.getAsInt(), criticalOnly));
            }
        }
        return new Labour.Page(
                slices, passedOver, batch == lots.size() ? null : new Labour.Cursor(batch, 0, criticalOnly));
    }

    /** Returns the place at which the page was full, if it was. */
    private OptionalInt cut(Stages.Lot lot, int start, boolean criticalOnly) {
        int place = 0;
        int room = 0;
        for (CaseResult result : assignment.rows.batch(lot.number()).results()) {
            boolean critical = result.label().critical();
            for (Trial trial : result.trials()) {
                if (place++ < start) {
                    continue;
                }
                if (!Backlog.isOpen(trial) || (criticalOnly && !critical)) {
                    passedOver++;
                } else if (room > 0) {
                    Labour.Slice last = slices.get(slices.size() - 1);
                    slices.set(
                            slices.size() - 1,
                            new Labour.Slice(lot.number(), last.from(), place, last.critical() && critical));
                    room--;
                } else if (slices.size() == MOST_SLICES) {
                    return OptionalInt.of(place - 1);
                } else {
                    slices.add(new Labour.Slice(lot.number(), place - 1, place, critical));
                    room = length - 1;
                }
            }
        }
        return OptionalInt.empty();
    }

    private boolean hasFailedBefore(int stage) {
        BaselineSource baseline = assignment.baseline;
        return Stages.failedBefore(
                stage,
                assignment.eval,
                Totals.decide(
                        assignment.run,
                        baseline == null ? null : baseline.scores().get(),
                        null));
    }
}
