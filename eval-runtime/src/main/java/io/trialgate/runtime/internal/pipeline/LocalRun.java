package io.trialgate.runtime.internal.pipeline;

import com.google.common.collect.Iterators;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.results.Baseline;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.trial.Judging;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TargetInvoker;
import io.trialgate.runtime.internal.trial.TrialRunner;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredRun;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a run's unresolved trials, stage by stage, until they are done or it is stopped. */
public final class LocalRun {
    private final LoadedEval eval;
    private final StoredRun run;
    private final RunSettings settings;
    private final RunListener listener;

    private final @Nullable Budget budget;
    private final RunControl supervisor;
    private final TrialLoop shift;
    private final AtomicLong ended = new AtomicLong();
    private final long planned;

    /** How a segment ended: {@code stopped} says why it ended early, and is null if it did not. */
    public record Ending(@Nullable String stopped, boolean interrupted, ModelRevisions revisions) {}

    public LocalRun(
            LoadedEval eval,
            StoredRun run,
            int number,
            RunSettings settings,
            @Nullable TargetInvoker asker,
            Judging judging) {
        this.eval = eval;
        this.run = run;
        this.settings = settings;
        this.listener = settings.listener();
        TrialWriter journal = TrialWriter.of(run.folder(), number);
        this.budget = settings.maxCost() == null
                ? null
                : new Budget(settings.maxCost(), Totals.cost(run, settings.executor()));
        this.supervisor = new RunControl(journal, eval, budget, new AtomicInteger());
        this.shift = new TrialLoop(
                settings,
                new TrialRunner(eval, asker, judging, supervisor::stop, settings.executor()),
                supervisor,
                journal,
                this::report);
        this.planned = run.record().suites().stream()
                .mapToLong(RunRecord.StoredSuite::trials)
                .sum();
    }

    public Ending run(@Nullable Baseline baseline) {
        boolean interrupted = false;
        try {
            runStages(baseline);
        } catch (InterruptedException | CancellationException e) {
            Thread.interrupted();
            interrupted = true;
            supervisor.stop("it was interrupted");
        }
        if (budget != null) {
            budget.shortfall().ifPresent(listener::warned);
        }
        return new Ending(supervisor.stopped(), interrupted, supervisor.revisions());
    }

    private void runStages(@Nullable Baseline baseline) throws InterruptedException {
        Backlog backlog = new Backlog(eval, run, ended);
        List<Integer> stages = eval.suites().stream()
                .map(LoadedSuite::stage)
                .distinct()
                .sorted()
                .toList();
        boolean failed = false;
        for (int stage : stages) {
            if (supervisor.stopped() != null) {
                return;
            } else if (!failed
                    && stage != stages.get(0)
                    && Stages.failedBefore(stage, eval, Totals.decide(run, baseline, settings.executor()))) {
                listener.warned("an earlier stage failed, so from stage " + stage + " on only critical cases are run");
                failed = true;
            }
            Iterator<PendingTrial> work = backlog.ofStage(stage);
            shift.execute(failed ? Iterators.filter(work, each -> each.label().critical()) : work);
        }
    }

    private void report(List<PendingTrial.Done> written) {
        Consumer<TrialRecord> onTrial = settings.onTrial();
        if (onTrial != null) {
            written.forEach(each -> onTrial.accept(each.toRecord()));
        }
        long done = ended.addAndGet(written.size());
        listener.progressed(new RunListener.Progress("running trials", done, (double) done / planned));
    }
}
