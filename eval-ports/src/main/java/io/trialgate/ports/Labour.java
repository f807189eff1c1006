package io.trialgate.ports;

import io.trialgate.domain.CostLimit;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime does for a {@link TrialExecutor} on a worker. Thread-safe.
 *
 * <p>For a job, the executor asks for a page of slices and has each worked, as many at once as the job allows. With a cost
 * limit it holds back a slice that is not critical while {@link CostLimit#mustWaitFor} says so, and leaves it out once the
 * limit is reached. When all have ended it asks for the next page, until there is none or a slice says to halt. Then it
 * has the job finished.
 *
 * <p>Any call may be made more than once, on any worker, even at the same time. One that throws is to be tried again; the
 * exception's message holds no text of a case and no secret.
 */
public interface Labour {
    /** Where a page begins. An executor only hands it back, and a quick run counts in other units.
     *
     * @param batch a place among the run's batches, in the order of their stages
     * @param trial a place among that batch's trials
     * @param criticalOnly whether an earlier stage has failed
     */
    record Cursor(int batch, int trial, boolean criticalOnly) {
        public static final Cursor START = new Cursor(0, 0, false);
    }

    /**
     * Trials of one batch that are run one after another, from one place up to another.
     *
     * @param critical whether to run only the critical ones, which no cost limit holds back
     */
    record Slice(int batch, int from, int to, boolean critical) {}

    /**
     * At most 500 slices.
     *
     * @param passedOver how many trials of its range are in no slice
     * @param next null after the last page
     */
    record Page(
            List<Slice> slices, long passedOver, @Nullable Cursor next) {}

    /**
     * What came of a slice.
     *
     * @param halt whether the run has been stopped
     */
    record Yield(int trials, CostLimit.Charge charge, boolean halt) {}

    Page plan(TrialExecutor.Job job, Cursor cursor);

    /**
     * Runs a slice's trials and stores each as it ends.
     *
     * @param cancelled is asked every few milliseconds; once it is true, the attempt under way is abandoned
     */
    Yield work(TrialExecutor.Job job, Slice slice, BooleanSupplier cancelled);

    /** Decides the run, and stores its result. */
    void finish(TrialExecutor.Job job);
}
