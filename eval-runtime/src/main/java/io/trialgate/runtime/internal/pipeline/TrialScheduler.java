package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Store;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.StoredRun;
import java.util.List;

/** Where a run's trials are executed: on threads of this process, or on workers. */
public interface TrialScheduler {
    /** Reports what keeps it from running this eval's target. */
    void check(LoadedEval eval, Problems problems);

    /**
     * Gets ready to call the target, once the cases are known to be valid.
     *
     * @throws InvalidInputException if the target cannot be run so; no run has been stored yet
     */
    Segment prepare(RunSetup setup, List<SuitePlan> plans);

    /** True if the trials run in this process. */
    default boolean isLocal() {
        return this == LocalRun.SCHEDULER;
    }

    /** One stretch of work on a run: its first, or a resume. */
    interface Segment {
        /**
         * Runs the trials that are unresolved, and finishes the run.
         *
         * @param earlier the models that answered before
         * @param ownership keeps other processes from resuming the run
         */
        void run(StoredRun run, ModelRevisions earlier, Store.Lock ownership);
    }
}
