package io.trialgate.runtime.internal.workers;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.RemovalNotification;
import com.google.common.util.concurrent.ExecutionError;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.CostLimit;
import io.trialgate.domain.internal.results.Slice;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Labour;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.GuardedListener;
import io.trialgate.runtime.internal.pipeline.RunFinisher;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.RunStore;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/** A worker's side of every job that reaches it. For each it reads its eval afresh, since its files may have changed. */
public final class Worker implements Labour, AutoCloseable {
    private static final int JOBS_HELD = 4;
    private static final Duration AFTER_A_REFUSAL = Duration.ofSeconds(2);

    private final RunStore runStore;
    private final Clock clock;
    private final Supplier<LoadedEval> evals;
    private final RunListener listener;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final Cache<String, WorkerJob> jobs = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(JOBS_HELD)
            .removalListener((RemovalNotification<String, WorkerJob> gone) ->
                    requireNonNull(gone.getValue()).close())
            .build();
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("trialgate-sweeper")
                    .build());
    private volatile boolean leaving;

    public Worker(RunStore runStore, Clock clock, Supplier<LoadedEval> evals, RunListener listener) {
        this.runStore = runStore;
        this.clock = clock;
        this.evals = evals;
        this.listener = new GuardedListener(listener);
        var unused = sweeper.scheduleWithFixedDelay(this::dropDecided, 1, 1, TimeUnit.SECONDS);
    }

    @Override
    public Page plan(TrialExecutor.Job job, Cursor cursor) {
        return on(
                job,
                workerJob -> workerJob
                        .plan
                        .quickOrder()
                        .map(order -> QuickPages.page(workerJob, order, cursor))
                        .orElseGet(() -> SlicePages.page(workerJob, cursor)));
    }

    @Override
    public Yield work(TrialExecutor.Job job, Slice slice, BooleanSupplier cancelled) {
        return on(job, workerJob -> {
            Yield done = workerJob.eval.loadedTools().withEnvironment(() -> work(workerJob, slice, cancelled));
            // Only one worker finishes the job, so each checks its own files.
            workerJob.identity.checkFiles();
            return done;
        });
    }

    @Override
    public void finish(TrialExecutor.Job job) {
        var unused = on(job, workerJob -> {
            workerJob.folder.halt(workerJob.identity.confirm().orElse(null));
            new RunFinisher(clock).finishJob(runStore, job.run(), job.segment());
            return job;
        });
        jobs.invalidate(job.id());
    }

    /** From now on no trial is begun, so that those under way can end and the rest go to other workers. */
    public void leave() {
        leaving = true;
    }

    @Override
    public void close() {
        sweeper.shutdown();
        jobs.invalidateAll();
    }

    /** Only one worker is told that a job is over. The others would keep its cases and go on asking its target. */
    private void dropDecided() {
        try {
            jobs.asMap().values().removeIf(workerJob -> workerJob.folder.isClosed());
        } catch (UncheckedIOException e) {
            warnOnce(String.valueOf(e.getMessage()));
        }
    }

    private void warnOnce(String why) {
        if (warned.size() < 1000 && warned.add(why)) {
            listener.warned(why);
        }
    }

    private Yield work(WorkerJob workerJob, Slice slice, BooleanSupplier cancelled) {
        CostLimit.Charge charge = CostLimit.Charge.NONE;
        int trials = 0;

        for (Map.Entry<Integer, PendingTrial> next : workerJob
                .batch(slice.batch())
                .byPlace()
                .subMap(slice.from(), slice.to())
                .entrySet()) {
            if (leaving || cancelled.getAsBoolean()) {
                throw new CancellationException("a worker left before the end of its trials");
            } else if (workerJob.folder.isHalted()) {
                return new Yield(trials, charge, true);
            } else if (!slice.critical() || next.getValue().label().critical()) {
                charge = charge.plus(
                        new WorkerTrial(workerJob, workerJob.pipeline(), next.getKey(), next.getValue(), cancelled)
                                .run());
            }
            trials++;
        }
        return new Yield(trials, charge, workerJob.folder.isHalted());
    }

    /** What goes wrong is told in full here, and to the executor only in words that hold no text and no secret. */
    private <T> T on(TrialExecutor.Job job, Function<WorkerJob, T> task) {
        try {
            return task.apply(jobs.get(job.id(), () -> new WorkerJob(runStore, clock, evals.get(), job)));
        } catch (CancellationException e) {
            throw e;
        } catch (ExecutionException | ExecutionError | RuntimeException e) {
            Throwable cause = e;
            while (cause instanceof ExecutionException
                    || cause instanceof UncheckedExecutionException
                    || cause instanceof ExecutionError) {
                cause = requireNonNull(cause.getCause());
            }
            boolean declined = cause instanceof WorkerJob.DeclinedException;
            String why = "run " + job.run() + ": "
                    + (declined || cause instanceof InvalidInputException || cause instanceof UncheckedIOException
                            ? cause.getMessage()
                            : cause);
            warnOnce(why);
            // A worker that fails at once would take every slice from those that can do them.
            Uninterruptibles.sleepUninterruptibly(AFTER_A_REFUSAL);
            if (declined) {
                jobs.invalidate(job.id());
            }
            throw new IllegalStateException(
                    declined ? cause.getMessage() : "a worker could not go on; its own messages say why");
        }
    }
}
