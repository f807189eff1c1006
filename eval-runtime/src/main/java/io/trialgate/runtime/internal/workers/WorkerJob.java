package io.trialgate.runtime.internal.workers;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problems;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.OutageBreaker;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.Admission;
import io.trialgate.runtime.internal.pipeline.EarlyStopping;
import io.trialgate.runtime.internal.pipeline.IdentityWatch;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.RunSetup;
import io.trialgate.runtime.internal.pipeline.TrialPipeline;
import io.trialgate.runtime.internal.pipeline.TrialPlan;
import io.trialgate.runtime.internal.records.BaselineOutputs;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.scan.CaseContent;
import io.trialgate.runtime.internal.scan.EvalTrials;
import io.trialgate.runtime.internal.scan.ManifestParts;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.JobFolder;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunRows;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a worker holds of one job, once it has found its own eval to be the run's. Thread-safe. */
final class WorkerJob implements AutoCloseable {
    private static final int BATCHES_HELD = 8;

    final RunSetup setup;
    final LoadedEval eval;
    final StoredRun run;
    final JobFolder folder;
    final TrialExecutor.Job job;
    final IdentityWatch identity;
    /** The rows from before this job. */
    final RunRows rows;

    final TrialPlan plan;
    final BaselineSource baseline;
    final OutageBreaker outages = new OutageBreaker();
    final Set<ModelRevisions> revisionsNoted = ConcurrentHashMap.newKeySet();
    private final ModelCalls models;
    private final RetryingCaller caller;
    private final BaselineOutputs baselineOutputs;
    private final Runnable releaseEnvironment;
    private final LoadingCache<Integer, TrialPlan.OpenTrials> batches;
    private @Nullable TrialPipeline pipeline;
    private int filesHidden;
    private boolean closed;

    /** This worker cannot do the job. The message names parts of the manifest, and no content. */
    static final class DeclinedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        DeclinedException(String why) {
            super("a worker declined it, as " + why);
        }
    }

    WorkerJob(RunStore runStore, Clock clock, LoadedEval eval, TrialExecutor.Job job) {
        this.eval = eval;
        this.job = job;
        run = runStore.open(job.run())
                .orElseThrow(() -> new DeclinedException("its store does not have the run; give it the same --store"));
        folder = run.job(job.segment());
        Problems.refuse(eval.lacks());
        List<String> differences =
                eval.loadedTools().withEnvironment(() -> ManifestParts.differences(run.record(), eval));
        if (!differences.isEmpty()) {
            throw new DeclinedException("its eval differs from the run's in " + String.join(", ", differences));
        }
        setup = new RunSetup(
                runStore,
                clock,
                eval,
                RunSettings.quiet(
                        job.concurrency(), folder.terms().orElseThrow().cache(), () -> false));
        baseline = BaselineSource.of(folder, runStore);
        baselineOutputs = new BaselineOutputs(baseline);
        models = setup.newModelCalls();
        caller = setup.newTargetCaller();
        rows = run.rows().before(job.segment());
        // The executor keeps the cost limit, since it holds for all workers together.
        plan = new TrialPlan(
                eval,
                run,
                rows,
                new EvalTrials(eval, () -> Value.MISSING)::canObserve,
                baseline,
                Admission.UNLIMITED,
                EarlyStopping.BY_GATE);
        batches = CacheBuilder.newBuilder()
                .maximumSize(BATCHES_HELD)
                .concurrencyLevel(1)
                .build(CacheLoader.from(this::read));
        var unused = setup.addTargetNotes(run);
        releaseEnvironment = eval.loadedTools().users().hold();
        identity = new IdentityWatch(eval, run, folder::isClosed);
    }

    TrialPlan.OpenTrials batch(int number) {
        return batches.getUnchecked(number);
    }

    /** It is made anew when a batch has named more fixtures, so that its sandbox hides them too. */
    synchronized TrialPipeline pipeline() {
        while (pipeline == null || filesHidden != eval.answerFiles().size()) {
            int known = eval.answerFiles().size();
            endTarget();
            pipeline = new TrialPipeline(
                    setup.targetEvidence(run.record().plans(), models, caller), models, baselineOutputs);
            filesHidden = known;
        }
        if (closed) {
            endTarget();
        }
        return pipeline;
    }

    private synchronized void endTarget() {
        if (pipeline != null) {
            pipeline.source().endRun();
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            endTarget();
        }
        identity.close();
        releaseEnvironment.run();
    }

    private TrialPlan.OpenTrials read(int number) {
        TrialPlan.OpenTrials open = plan.open(plan.batches().stream()
                .filter(each -> each.number() == number)
                .findFirst()
                .orElseThrow());
        for (PendingTrial trial : open.byPlace().values()) {
            if (!CaseContent.of(eval, trial.testCase(), trial.graders())
                    .equals(trial.label().content())) {
                throw new DeclinedException("a case's own fixture or grader files differ from the run's");
            }
        }
        return open;
    }
}
