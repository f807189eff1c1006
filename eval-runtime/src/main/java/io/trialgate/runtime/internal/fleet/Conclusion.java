package io.trialgate.runtime.internal.fleet;

import io.trialgate.runtime.internal.store.Archive;
import io.trialgate.runtime.internal.store.JobFolder;
import io.trialgate.runtime.internal.store.StoredRun;
import io.trialgate.runtime.internal.totals.BaselineSource;
import io.trialgate.runtime.internal.totals.Totals;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Decides a sitting that workers ran. It needs only the store, so anyone can do it, and more than once. */
final class Conclusion {
    private Conclusion() {}

    static void of(Archive archive, Clock clock, String id, int sitting) {
        StoredRun run = archive.require(id);
        if (run.hasResult(sitting)) {
            return;
        }
        JobFolder job = run.job(sitting);
        String stopped = job.close().orElse(null);
        run.seal(sitting, stopped);
        BaselineSource baseline = baseline(archive, job);
        run.finish(
                sitting,
                BaselineSource.resultWith(
                        baseline,
                        clock.instant(),
                        stopped,
                        run.revisionsBefore(sitting).and(job.revisions()),
                        Totals.decide(
                                run, baseline == null ? null : baseline.scores().get(), null)));
    }

    static @Nullable BaselineSource baseline(Archive archive, JobFolder job) {
        String name = job.terms().orElseThrow().baseline();
        return name == null
                ? null
                : job.baselineFile()
                        .map(copy -> BaselineSource.of(name, copy))
                        .orElseGet(() -> BaselineSource.of(archive.require(name)));
    }
}
