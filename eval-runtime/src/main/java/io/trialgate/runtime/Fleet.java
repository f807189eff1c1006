package io.trialgate.runtime;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.workers.JobSubmitter;
import io.trialgate.runtime.internal.workers.Worker;
import io.trialgate.store.RunStore;
import java.time.Clock;
import java.util.concurrent.CancellationException;

/**
 * Workers on other machines, which share this store and are reached through an executor. Give it to
 * {@link RunOptions#fleet} to have them run an eval. Thread-safe.
 */
public final class Fleet implements AutoCloseable {
    private static final int MAX_SLOTS = 4096;

    private final RunStore runStore;
    private final Clock clock;
    private final TrialExecutor executor;

    Fleet(RunStore runStore, Clock clock, TrialExecutor executor) {
        this.runStore = runStore;
        this.clock = clock;
        this.executor = executor;
    }

    /**
     * Waits for a run that workers are running, and returns it as it then is. Of the options only the listener and
     * {@link RunOptions#cancelWhen} matter.
     *
     * @throws CancellationException if the thread is interrupted; the workers go on
     */
    public Run attach(Run run, RunOptions options) {
        scheduler().attach(runStore.require(run.id()), options.settings());
        return new Run(runStore.require(run.id()), clock);
    }

    /** Like {@link Trialgate#cancel}, and trials that are under way are abandoned. */
    public Run cancel(Run run) {
        JobSubmitter.cancel(runStore, clock, runStore.require(run.id()), executor);
        return new Run(runStore.require(run.id()), clock);
    }

    /**
     * Makes this process a worker for an eval, until the result is closed. The eval is built again for every run, and a run
     * whose target, graders or limits are not its own is declined. Its files of cases need not be here.
     *
     * @param slots how many trials it runs at once
     * @param listener hears why a run was declined or could not go on
     * @throws InvalidInputException if the eval is refused, or a key is missing
     */
    public TrialExecutor.Serving serve(Eval.Builder eval, int slots, RunListener listener) {
        if (slots < 1 || slots > MAX_SLOTS) {
            throw new InvalidInputException("a worker has from 1 to " + MAX_SLOTS + " slots, not " + slots);
        }
        LoadedEval first = eval.draft.load(LoadedEval.Need.ALL_BUT_CASES).loaded();
        Problems.refuse(first.lacks());
        Worker worker = new Worker(
                runStore,
                clock,
                () -> eval.draft.load(LoadedEval.Need.ALL_BUT_CASES).loaded(),
                listener);
        TrialExecutor.Serving serving = executor.serve(JobSubmitter.queueOf(first.name()), slots, worker);
        return () -> {
            try (worker;
                    serving) {
                worker.leave();
            }
        };
    }

    /** Closes the connection to the executor. Runs that workers are running go on. */
    @Override
    public void close() {
        executor.close();
    }

    JobSubmitter scheduler() {
        return new JobSubmitter(runStore, clock, executor);
    }
}
