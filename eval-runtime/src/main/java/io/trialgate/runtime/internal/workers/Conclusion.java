package io.trialgate.runtime.internal.workers;

import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.JobFolder;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Decides a segment that workers ran. It needs only the store, so anyone can do it, and more than once. */
final class Conclusion {
    private Conclusion() {}

    static void of(RunStore runStore, Clock clock, String id, int segment) {
        StoredRun run = runStore.require(id);
        if (run.hasResult(segment)) {
            return;
        }
        JobFolder job = run.job(segment);
        String stopped = job.close().orElse(null);
        run.seal(segment, stopped);
        BaselineSource baseline = baseline(runStore, job);
        run.finish(
                segment,
                BaselineSource.resultWith(
                        baseline,
                        clock.instant(),
                        stopped,
                        run.revisionsBefore(segment).and(job.revisions()),
                        Totals.decide(
                                run, baseline == null ? null : baseline.scores().get(), null)));
    }

    static @Nullable BaselineSource baseline(RunStore runStore, JobFolder job) {
        String name = job.terms().orElseThrow().baseline();
        return name == null
                ? null
                : job.baselineFile()
                        .map(copy -> BaselineSource.of(name, copy))
                        .orElseGet(() -> BaselineSource.of(runStore.require(name)));
    }
}
