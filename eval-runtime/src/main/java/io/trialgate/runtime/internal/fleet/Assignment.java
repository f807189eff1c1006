package io.trialgate.runtime.internal.fleet;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.ports.Problems;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.call.Caller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.sitting.Backlog;
import io.trialgate.runtime.internal.sitting.IdentityWatch;
import io.trialgate.runtime.internal.sitting.Stages;
import io.trialgate.runtime.internal.store.Archive;
import io.trialgate.runtime.internal.store.CaseRows;
import io.trialgate.runtime.internal.store.JobFolder;
import io.trialgate.runtime.internal.store.ReplyCache;
import io.trialgate.runtime.internal.store.Revisions;
import io.trialgate.runtime.internal.store.StoredRun;
import io.trialgate.runtime.internal.survey.CaseContent;
import io.trialgate.runtime.internal.survey.ManifestParts;
import io.trialgate.runtime.internal.totals.BaselineSource;
import io.trialgate.runtime.internal.trial.Asker;
import io.trialgate.runtime.internal.trial.BaselineOutputs;
import io.trialgate.runtime.internal.trial.Judging;
import io.trialgate.runtime.internal.trial.Work;
import java.time.Clock;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What a worker holds of one job, once it has found its own eval to be the run's. Thread-safe. */
final class Assignment implements AutoCloseable {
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
    final Set<Revisions> revisionsNoted = ConcurrentHashMap.newKeySet();

    private final Archive archive;
    private final @Nullable ReplyCache cache;
    private final Caller caller;
    private final Runnable release;
    private final LoadingCache<Integer, Portion> portions;

    /** A batch's open trials by their places in it, and the way to ask them. */
    record Portion(NavigableMap<Integer, Work> work, Asker asker) {}

    /** This worker cannot do the job. The message names parts of the manifest, and no content. */
    static final class DeclinedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        DeclinedException(String why) {
            super("a worker declined it, as " + why);
        }
    }

    Assignment(Archive archive, Clock clock, LoadedEval eval, TrialExecutor.Job job) {
        this.archive = archive;
        this.clock = clock;
        this.eval = eval;
        this.job = job;
        run = archive.open(job.run())
                .orElseThrow(() -> new DeclinedException("its store does not have the run; give it the same --store"));
        folder = run.job(job.sitting());
        Problems.refuse(eval.lacks());
        List<String> differences = eval.toolbox().using(() -> ManifestParts.differences(run.record(), eval));
        if (!differences.isEmpty()) {
            throw new DeclinedException("its eval differs from the run's in " + String.join(", ", differences));
        }
        cache = folder.terms().orElseThrow().cache() ? archive.cache() : null;
        baseline = Conclusion.baseline(archive, folder);
        judging = new Judging(eval.redactor(), cache, baseline == null ? null : new BaselineOutputs(baseline.run()));
        caller = new Caller(eval.target().policy(), job.concurrency());
        rows = run.rows().before(job.sitting());
        lots = Stages.lots(eval, run);
        portions = CacheBuilder.newBuilder()
                .maximumSize(BATCHES_HELD)
                .concurrencyLevel(1)
                .build(CacheLoader.from(this::read));
        release = eval.toolbox().hold();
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
        NavigableMap<Integer, Work> work = Backlog.open(eval, run, lot, rows.batch(number));
        for (Work each : work.values()) {
            if (!content(each).equals(each.label().content())) {
                throw new DeclinedException("a case's own fixture or grader files differ from the run's");
            }
        }
        return new Portion(work, Asker.of(eval, run.record().plans(), archive, caller, cache));
    }

    private Fingerprint content(Work work) {
        JsonWriter scratch = JsonWriter.canonical();
        return CaseContent.of(
                work.testCase(),
                CaseRows.write(scratch, work.testCase()).test(),
                work.panel().ownDescription(),
                work.panel().readsMetadata(),
                eval.toolbox().identify(work.testCase().setup()),
                scratch);
    }
}
