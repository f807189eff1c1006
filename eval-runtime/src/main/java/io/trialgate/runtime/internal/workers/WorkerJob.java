package io.trialgate.runtime.internal.workers;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.ports.Problems;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.Backlog;
import io.trialgate.runtime.internal.pipeline.IdentityWatch;
import io.trialgate.runtime.internal.pipeline.Stages;
import io.trialgate.runtime.internal.records.BaselineOutputs;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.scan.CaseContent;
import io.trialgate.runtime.internal.scan.ManifestParts;
import io.trialgate.runtime.internal.trial.Judging;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TargetInvoker;
import io.trialgate.store.CaseRows;
import io.trialgate.store.JobFolder;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.ReplyCache;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Clock;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What a worker holds of one job, once it has found its own eval to be the run's. Thread-safe. */
final class WorkerJob implements AutoCloseable {
    private static final int BATCHES_HELD = 8;

    final LoadedEval eval;
    final StoredRun run;
    final JobFolder folder;
    final TrialExecutor.Job job;
    final Clock clock;
    final @Nullable BaselineSource baseline;
    final Judging judging;
    final IdentityWatch identity;
    final StoredRun.Rows rows;
    final List<Stages.Lot> lots;
    final AtomicInteger outages = new AtomicInteger();
    final Set<ModelRevisions> revisionsNoted = ConcurrentHashMap.newKeySet();

    private final RunStore runStore;
    private final @Nullable ReplyCache cache;
    private final RetryingCaller caller;
    private final Runnable release;
    private final LoadingCache<Integer, Portion> portions;

    /** A batch's open trials by their places in it, and the way to ask them. */
    record Portion(NavigableMap<Integer, PendingTrial> work, TargetInvoker asker) {}

    /** This worker cannot do the job. The message names parts of the manifest, and no content. */
    static final class DeclinedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        DeclinedException(String why) {
            super("a worker declined it, as " + why);
        }
    }

    WorkerJob(RunStore runStore, Clock clock, LoadedEval eval, TrialExecutor.Job job) {
        this.runStore = runStore;
        this.clock = clock;
        this.eval = eval;
        this.job = job;
        run = runStore.open(job.run())
                .orElseThrow(() -> new DeclinedException("its store does not have the run; give it the same --store"));
        folder = run.job(job.segment());
        Problems.refuse(eval.lacks());
        List<String> differences = eval.loadedTools().using(() -> ManifestParts.differences(run.record(), eval));
        if (!differences.isEmpty()) {
            throw new DeclinedException("its eval differs from the run's in " + String.join(", ", differences));
        }
        cache = folder.terms().orElseThrow().cache() ? runStore.cache() : null;
        baseline = Conclusion.baseline(runStore, folder);
        judging = new Judging(eval.redactor(), cache, baseline == null ? null : new BaselineOutputs(baseline.run()));
        caller = new RetryingCaller(eval.target().policy(), job.concurrency());
        rows = run.rows().before(job.segment());
        lots = Stages.lots(eval, run);
        portions = CacheBuilder.newBuilder()
                .maximumSize(BATCHES_HELD)
                .concurrencyLevel(1)
                .build(CacheLoader.from(this::read));
        release = eval.loadedTools().hold();
        identity = new IdentityWatch(eval, run, folder::isClosed);
    }

    Portion portion(int batch) {
        return portions.getUnchecked(batch);
    }

    @Override
    public void close() {
        identity.close();
        release.run();
    }

    private Portion read(int number) {
        Stages.Lot lot = lots.stream()
                .filter(each -> each.number() == number)
                .findFirst()
                .orElseThrow();
        NavigableMap<Integer, PendingTrial> work = Backlog.open(eval, run, lot, rows.batch(number));
        for (PendingTrial each : work.values()) {
            if (!content(each).equals(each.label().content())) {
                throw new DeclinedException("a case's own fixture or grader files differ from the run's");
            }
        }
        return new Portion(work, TargetInvoker.of(eval, run.record().plans(), runStore, caller, cache));
    }

    private Fingerprint content(PendingTrial work) {
        JsonWriter scratch = JsonWriter.canonical();
        return CaseContent.of(
                work.testCase(),
                CaseRows.write(scratch, work.testCase()).test(),
                work.caseGraders().ownDescription(),
                work.caseGraders().readsMetadata(),
                eval.loadedTools().identify(work.testCase().setup()),
                scratch);
    }
}
