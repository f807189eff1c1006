package io.trialgate.runtime.internal.workers;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.trialgate.ports.Labour;
import io.trialgate.runtime.internal.pipeline.QuickOrder;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;

/**
 * Cuts the cases that a quick job still needs into pages, with a slice for each case. The decision is looked at between pages,
 * so a page is small beside what has run before it. Its cursor holds a round, and the high half of a rank.
 */
final class QuickPages {
    /** A page is at most this part of what came before it, which bounds what is run in vain. */
    private static final int PARTS = 8;

    private QuickPages() {}

    static Labour.Page page(WorkerJob workerJob, QuickOrder order, Labour.Cursor cursor) {
        int from = cursor.trial();
        for (int round = cursor.batch(); round < order.rounds() && !workerJob.folder.isHalted(); round++, from = 0) {
            PeekingIterator<QuickOrder.DrawnCase> cases =
                    Iterators.peekingIterator(order.casesOf(round, (long) from << Integer.SIZE));
            List<Labour.Slice> slices = cut(cases, round == 0 ? SlicePages.MAX_SLICES : lengthAt(from, workerJob));
            if (!slices.isEmpty()) {
                Labour.Cursor next = cases.hasNext()
                        ? new Labour.Cursor(round, nextPosition(cases), false)
                        : new Labour.Cursor(round + 1, 0, false);
                return new Labour.Page(slices, 0, next);
            }
        }
        return new Labour.Page(List.of(), 0, null);
    }

    private static long lengthAt(int position, WorkerJob workerJob) {
        long before = Math.round(
                (double) position / Integer.MAX_VALUE * workerJob.run.record().plannedTrials());
        return Math.min(SlicePages.MAX_SLICES, Math.max(workerJob.job.concurrency(), before / PARTS));
    }

    private static List<Labour.Slice> cut(PeekingIterator<QuickOrder.DrawnCase> cases, long length) {
        List<Labour.Slice> slices = new ArrayList<>();
        // A cursor cannot part two cases of one position.
        for (int last = -1; cases.hasNext() && (slices.size() < length || nextPosition(cases) == last); ) {
            last = nextPosition(cases);
            QuickOrder.DrawnCase drawn = requireNonNull(cases.next());
            NavigableMap<Integer, PendingTrial> trials = drawn.open().byPlace();
            slices.add(new Labour.Slice(
                    drawn.batch().number(),
                    trials.firstKey(),
                    trials.lastKey() + 1,
                    drawn.open().result().label().critical()));
        }
        // A worker holds only a few batches at once.
        slices.sort(Comparator.comparingInt(Labour.Slice::batch));
        return slices;
    }

    private static int nextPosition(PeekingIterator<QuickOrder.DrawnCase> cases) {
        return (int) (requireNonNull(cases.peek()).rank() >>> Integer.SIZE);
    }
}
