package io.trialgate.runtime.internal.pipeline;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Store;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.OutageBreaker;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.records.BaselineOutputs;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.trial.EvidenceSource;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.StoredRun;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Runs a run's unresolved trials in this process, stage by stage, until they are done or it is stopped. */
public final class LocalRun implements TrialScheduler.Segment {
    /** What a listener is told that the run is doing. */
    public static final String ACTIVITY = "running trials";

    public static final TrialScheduler SCHEDULER = new TrialScheduler() {
        @Override
        public void check(LoadedEval eval, Problems problems) {
            problems.addAll(eval.lacks());
        }

        @Override
        public Segment prepare(RunSetup setup, List<SuitePlan> plans) {
            ModelCalls models = setup.newModelCalls();
            return new LocalRun(setup, setup.targetEvidence(plans, models, setup.newTargetCaller()), models);
        }
    };

    private final RunSetup setup;
    private final RunSettings settings;
    private final TrialPipeline pipeline;
    private long ended;
    private boolean interrupted;

    private record Owner(Store.Lock lock, TrialPlan plan) implements RunControl.Ownership {
        @Override
        public boolean isHeld() {
            return lock.isHeld();
        }

        @Override
        public boolean needsStartRow(PendingTrial trial) {
            return plan.mayFailCritically(trial);
        }
    }

    public LocalRun(RunSetup setup, EvidenceSource source, ModelCalls models) {
        this.setup = setup;
        this.settings = setup.settings();
        this.pipeline = new TrialPipeline(source, models, new BaselineOutputs(settings.baseline()));
    }

    @Override
    public void run(StoredRun run, ModelRevisions earlier, Store.Lock ownership) {
        try {
            runAndFinish(run, earlier, ownership);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void runAndFinish(StoredRun run, ModelRevisions earlier, Store.Lock ownership) {
        int segment = setup.beginSegment(run);
        setup.addTargetNotes(run).forEach(settings.listener()::warned);
        TrialPlan plan = new TrialPlan(
                setup.eval(),
                run,
                run.rows(),
                pipeline.source()::canObserve,
                settings.baseline(),
                settings.group().admission(run, settings.maxCost()),
                settings.group().earlyStopping());
        TrialWriter writer = TrialWriter.of(setup.eval(), run.folder(), segment);
        RunControl control =
                new RunControl(setup.eval(), plan, writer, new OutageBreaker(), new Owner(ownership, plan));
        TrialLoop loop = new TrialLoop(settings, pipeline, control, writer, written -> report(run, plan, written));

        try (IdentityWatch identity = new IdentityWatch(setup.eval(), run, () -> false)) {
            try {
                runRounds(plan.order(), loop);
            } catch (InterruptedException | CancellationException e) {
                // The interrupt is set again once the result is stored.
                Thread.interrupted();
                interrupted = true;
                control.stop(RunControl.INTERRUPTED);
                loop.flush();
            } finally {
                pipeline.source().endRun();
            }
            if (control.stopped() == null) {
                identity.confirm().ifPresent(control::stop);
            }
        } catch (UncheckedIOException e) {
            throw new UncheckedIOException(
                    e.getMessage() + unstored(writer) + ". The trials stored so far are kept; go on with --resume "
                            + run.record().id(),
                    requireNonNull(e.getCause()));
        }
        if (!ownership.isHeld()) {
            LateFailures.decideAgain(setup, run.record().id(), settings.baseline());
            throw new CancellationException("another process took run "
                    + run.record().id() + " over while this one was silent; the trials that ended here are stored");
        }
        plan.costLimitWarning().ifPresent(settings.listener()::warned);
        ModelRevisions revisions = earlier.and(writer.revisions());
        setup.warnIfTargetChanged(run, revisions);
        new RunFinisher(setup.clock())
                .sealAndFinish(
                        run,
                        segment,
                        control.stopped(),
                        revisions,
                        () -> Totals.of(run, settings.baseline(), settings.executor()));
        if (setup.eval().loadedTools().isServed()) {
            run.result().ifPresent(result -> result.notes().forEach(settings.listener()::warned));
        }
    }

    private static String unstored(TrialWriter writer) {
        List<String> failures = writer.unstoredCriticalFailures();
        return failures.isEmpty()
                ? ""
                : ". " + Words.count(failures.size(), "critical failure")
                        + " could not be stored, so this run cannot pass: "
                        + Words.shorten(String.join("; ", failures), FinishedTrial.MAX_FAULT_LENGTH);
    }

    private void runRounds(TrialOrder order, TrialLoop loop) throws InterruptedException {
        for (int round = 0; round < order.rounds() && loop.control().stopped() == null; round++) {
            loop.run(order.trialsOf(round, settings.listener()));
        }
    }

    private void report(StoredRun run, TrialPlan plan, List<FinishedTrial> written) {
        settings.onTrial().ifPresent(listener -> written.forEach(each -> listener.accept(each.toRecord())));
        ended += written.size();
        long done = ended + plan.order().skippedCount();
        settings.listener()
                .progressed(new RunListener.Progress(
                        ACTIVITY, done, (double) done / run.record().plannedTrials()));
    }
}
