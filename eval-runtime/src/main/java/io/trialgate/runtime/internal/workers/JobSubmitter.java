package io.trialgate.runtime.internal.workers;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Store;
import io.trialgate.ports.TextFiles;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.LocalRun;
import io.trialgate.runtime.internal.pipeline.RunFinisher;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.RunSetup;
import io.trialgate.runtime.internal.pipeline.TrialScheduler;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.JobFolder;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Schedules a run on workers: it hands a job over to the executor, follows it and can end it. */
public record JobSubmitter(RunStore runStore, Clock clock, TrialExecutor executor) implements TrialScheduler {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    /** Workers listen by the eval's name, so that one with another build can say what differs. */
    public static String queueOf(String eval) {
        return "trialgate-" + eval.replaceAll("[^A-Za-z0-9]+", "-") + "-"
                + Sha256.of(Value.of(eval)).substring(0, 8);
    }

    @Override
    public void check(LoadedEval eval, Problems problems) {
        eval.suites().stream()
                .filter(suite -> !suite.keepsText())
                .forEach(suite -> problems.add(
                        suite.location(),
                        "workers read cases from the store, and suite '" + suite.name() + "' keeps only grades"));
    }

    /** The workers read from the store which models answered in earlier segments. */
    @Override
    public Segment prepare(RunSetup setup, List<SuitePlan> plans) {
        return (run, earlier, ownership) -> submit(setup, run, ownership);
    }

    private void submit(RunSetup setup, StoredRun run, Store.Lock ownership) {
        RunSettings settings = setup.settings();
        BigDecimal maxCost = settings.maxCost();
        String baseline = settings.baseline().name();
        byte[] baselineFile = baseline == null || settings.baseline().run() != null ? null : read(Path.of(baseline));
        CostLimit limit = maxCost == null
                ? null
                : new CostLimit(maxCost, Totals.cost(run, settings.executor()), CostLimit.Charge.NONE);
        int segment = setup.beginSegment(run);
        TrialExecutor.Job job = new TrialExecutor.Job(
                run.record().id(), segment, queueOf(setup.eval().name()), settings.concurrency(), limit);
        run.job(segment).open(new JobFolder.Terms(job, settings.cache(), baseline), baselineFile);
        // From here the open job keeps a resume away, also if this process dies.
        ownership.close();
        settings.listener().handedOver(job.run());
        follow(run, job, settings);
        run.notes().stream()
                .skip(run.record().notes().size())
                .forEach(setup.settings().listener()::warned);
        setup.warnIfTargetChanged(
                run, run.revisionsBefore(segment).and(run.job(segment).revisions()));
        settings.onTrial()
                .ifPresent(listener -> StoredTrials.of(run).endedIn(segment).forEach(listener));
    }

    /** Waits for the job that workers have of this run, if they have one. An interrupt leaves it to them. */
    public void attach(StoredRun run, RunSettings settings) {
        run.openJob().flatMap(JobFolder::terms).ifPresent(terms -> follow(run, terms.job(), settings));
    }

    /** Stops the run's job, and decides the run as it stands. Workers hear of it through the store even with no executor. */
    public static void cancel(RunStore runStore, Clock clock, StoredRun run, @Nullable TrialExecutor executor) {
        JobFolder folder = run.openJob()
                .orElseThrow(() -> new InvalidInputException(
                        "no worker has run " + run.record().id() + " in hand"));
        end(runStore, clock, run, folder, executor);
    }

    private static void end(
            RunStore runStore, Clock clock, StoredRun run, JobFolder folder, @Nullable TrialExecutor executor) {
        folder.halt(RunResult.CANCELLED);
        try {
            if (executor != null) {
                executor.cancel(folder.terms().orElseThrow().job());
            }
        } finally {
            new RunFinisher(clock).finishJob(runStore, run.record().id(), folder.segment());
        }
    }

    private void follow(StoredRun run, TrialExecutor.Job job, RunSettings settings) {
        double planned = run.record().plannedTrials();
        Set<String> heard = new HashSet<>();
        try {
            // Again on attaching, as the command that began the segment may have died before it could.
            executor.submit(job);
            TrialExecutor.Standing standing;
            do {
                if (settings.cancelled().getAsBoolean()) {
                    end(runStore, clock, run, run.job(job.segment()), executor);
                    return;
                }
                standing = executor.await(job, POLL_INTERVAL);
                settings.listener()
                        .progressed(new RunListener.Progress(
                                LocalRun.ACTIVITY, standing.done(), standing.done() / planned));
                if (standing.trouble() != null && heard.add(standing.trouble())) {
                    settings.listener().warned(standing.trouble());
                }
                if (!standing.ended() && standing.trouble() != null && run.hasResult(job.segment())) {
                    // It was cancelled through the store, and no worker is there to tell the executor.
                    executor.cancel(job);
                    return;
                }
            } while (!standing.ended());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("workers go on with run " + job.run() + "; attach to it, or cancel it");
        }
        if (!run.hasResult(job.segment())) {
            run.job(job.segment()).halt("its executor ended the job early");
        }
        new RunFinisher(clock).finishJob(runStore, job.run(), job.segment());
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new InvalidInputException("cannot read the baseline " + file + ": " + TextFiles.cause(e));
        }
    }
}
