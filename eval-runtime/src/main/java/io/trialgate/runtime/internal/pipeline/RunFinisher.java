package io.trialgate.runtime.internal.pipeline;

import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.BuildIndex;
import io.trialgate.store.GateSegment;
import io.trialgate.store.JobFolder;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunRows;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The only place that decides a run from its totals, and seals it. */
public record RunFinisher(Clock clock) {
    private static final String TOOLS_UNUSED =
            "no trial called any tool that the eval serves; unless the target is a model, it is probably wired to its real tools, whose calls are neither recorded nor checked";

    /**
     * Ends a segment.
     *
     * @param stopped why it ended early; null if it did not
     * @param revisions the models that answered in this segment and those before it
     */
    public void finish(StoredRun run, int segment, @Nullable String stopped, ModelRevisions revisions, Totals totals) {
        RunResult result = result(run, stopped, revisions, totals);
        run.finish(segment, result);
        BuildIndex.addResult(run, result);
    }

    /** Seals before it counts, so that a row which a stalled process writes meanwhile is either counted or seen to be late. */
    void sealAndFinish(
            StoredRun run, int segment, @Nullable String stopped, ModelRevisions revisions, Supplier<Totals> totals) {
        run.seal(segment, stopped);
        finish(run, segment, stopped, revisions, totals.get());
    }

    /** Ends a segment that workers ran. It needs only the store, so any process can do it, and more than once. */
    public void finishJob(RunStore runStore, String id, int segment) {
        StoredRun run = runStore.require(id);
        if (run.hasResult(segment)) {
            return;
        }
        JobFolder job = run.job(segment);
        String stopped = job.close().orElse(null);
        sealAndFinish(
                run,
                segment,
                stopped,
                run.revisionsBefore(segment).and(job.revisions()),
                () -> Totals.of(run, BaselineSource.of(job, runStore), null));
    }

    /** Decides a run again by its own rules, with every review so far. */
    public void decideAgain(GateSegment segment, Totals totals) {
        Optional<RunResult> earlier = segment.earlier();
        segment.store(
                RunContext.ofSegment(new EnvironmentVariables(System.getenv())),
                result(
                        segment.run(),
                        segment.isUnfinished()
                                ? RunResult.UNFINISHED
                                : earlier.map(RunResult::stopped).orElse(null),
                        earlier.map(RunResult::revisions).orElse(ModelRevisions.NONE),
                        totals));
    }

    private RunResult result(StoredRun run, @Nullable String stopped, ModelRevisions revisions, Totals totals) {
        return new RunResult(
                clock.instant(),
                stopped,
                totals.baseline().name(),
                totals.baseline().version(),
                revisions,
                totals.decide(run),
                ignoredItsTools(run) ? List.of(TOOLS_UNUSED) : List.of());
    }

    /** True if tools were served, a trial answered, and none used them. Reading ends at the first that did. A try has too few trials to tell. */
    private static boolean ignoredItsTools(StoredRun run) {
        if (run.record().isTry()
                || run.record().manifest().target().get("tools").isMissing()) {
            return false;
        }
        RunRows rows = run.rows();
        boolean answered = false;
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            for (int batch : suite.batches()) {
                List<Boolean> used = rows.batch(batch).results().stream()
                        .flatMap(result -> result.trials().stream())
                        .map(trial -> trial.effort().usedTools())
                        .filter(Objects::nonNull)
                        .toList();
                if (used.contains(true)) {
                    return false;
                }
                answered |= !used.isEmpty();
            }
        }
        return answered;
    }
}
