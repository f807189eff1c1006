package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.results.Baseline;
import io.trialgate.domain.results.Pairing;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.IdentityWatch;
import io.trialgate.runtime.internal.pipeline.LocalRun;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.SuiteSelection;
import io.trialgate.runtime.internal.records.BaselineOutputs;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.scan.CaseScan;
import io.trialgate.runtime.internal.trial.Judging;
import io.trialgate.runtime.internal.trial.TargetInvoker;
import io.trialgate.runtime.internal.workers.JobSubmitter;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunFolder;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import io.trialgate.store.SuiteVersions;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs an eval: survey, commit, trials, decision. */
public final class Runner {
    private final RunStore runStore;
    private final Clock clock;
    private final LoadedEval eval;
    private final @Nullable Regrade regrading;
    private RunSettings settings;

    public Runner(RunStore runStore, Clock clock, LoadedEval eval, RunSettings settings) {
        this(runStore, clock, eval, settings, null);
    }

    Runner(RunStore runStore, Clock clock, LoadedEval eval, RunSettings settings, @Nullable Regrade regrading) {
        this.regrading = regrading;
        this.runStore = runStore;
        this.clock = clock;
        this.eval = eval;
        this.settings = settings;
    }

    public StoredRun start() {
        return eval.loadedTools().using(this::runAnew);
    }

    private StoredRun runAnew() {
        Instant started = clock.instant();
        Problems problems = settings.check(eval, regrading != null);
        List<SuitePlan> chosen = settings.selection().plan(eval, problems);
        List<SuitePlan> plans = regrading == null ? chosen : regrading.narrow(chosen, problems);
        Gate gate = new Gate(eval.gateRules(), plans);
        RunFolder folder = runStore.create(started);
        boolean offline = regrading == null && eval.isOffline();
        BaselineSource given = settings.baseline();
        // Where the survey grades every trial, it pairs them too, so that no row need be read back.
        Pairing pairing = given != null && offline && !eval.judges().any() && !problems.any()
                ? gate.pairing(given.scores().get())
                : null;
        CaseScan.Result survey;
        RunRecord record;
        Baseline baseline;
        TargetInvoker asker;
        SuiteVersions versions = new SuiteVersions(runStore);
        List<String> changes;
        try {
            survey = CaseScan.of(
                    new CaseScan.Setup(
                            eval,
                            plans,
                            gate,
                            offline ? CaseScan.Purpose.GRADE : CaseScan.Purpose.PLAN,
                            folder,
                            problems,
                            regrading,
                            pairing),
                    settings);
            changes = versions.changes(survey.manifest());
            record = record(folder, started, survey, changes);
            BaselineSource matched = matchBaseline(record);
            pairing = Objects.equals(matched, given) ? pairing : null;
            baseline = pairing == null ? scores(matched) : null;
            asker = asker(plans);
            // A damaged calibration should be found before any trial is paid for.
            runStore.calibrations().runJudges(survey.suites());
            record = expose(record, survey);

        } catch (RuntimeException | Error e) {
            folder.discard();
            throw e;
        }

        StoredRun run = folder.commit(record);
        versions.add(record);
        changes.forEach(settings.listener()::warned);
        Gate counted = new Gate(eval.gateRules(), record.plans());
        counted.overspent().forEach(reason -> settings.listener().warned(reason.text() + ", so this run cannot pass"));
        ModelRevisions revisions =
                regrading == null ? ModelRevisions.NONE : regrading.handOver(run, settings.listener());
        if (regrading == null ? !offline : regrading.callsRemain()) {
            return sit(run, asker, baseline, revisions);
        }
        finish(
                run,
                0,
                null,
                revisions,
                baseline == null && !eval.judges().any()
                        ? counted.decide(survey.tally(), pairing)
                        : Totals.decide(run, baseline, settings.executor()));
        return run;
    }

    private RunRecord record(RunFolder folder, Instant started, CaseScan.Result survey, List<String> changes) {
        boolean recognisable = regrading == null
                ? eval.target().recognisable()
                : regrading.source().record().recognisable();
        return new RunRecord(
                folder.id(),
                started,
                RunContext.ofRun(eval, runStore.locationOf(folder.id())),
                survey.manifest(),
                survey.suites(),
                recognisable,
                Stream.concat(unidentified(recognisable).stream(), changes.stream())
                        .toList(),
                regrading == null ? null : regrading.regradeSource());
    }

    /** After every refusal, and before any call or result. */
    private RunRecord expose(RunRecord record, CaseScan.Result survey) {
        Value context = RunContext.ofSegment(eval.variables());
        if (regrading != null) {
            regrading.revealReclassified(new ExposureRecorder(clock, Exposure.Kind.RECLASSIFY, null, context));
        }
        return new ExposureRecorder(clock, regrading == null ? Exposure.Kind.RUN : Exposure.Kind.REGRADE, null, context)
                .begin(runStore.exposures(), record, survey.holdouts());
    }

    /** Runs what is unresolved in an earlier run of the same manifest. */
    public StoredRun resume(StoredRun run) {
        return eval.loadedTools().using(() -> runOn(run));
    }

    private StoredRun runOn(StoredRun run) {
        RunRecord record = run.record();
        if (run.openJob().isPresent()) {
            throw new InvalidInputException("workers still have run " + record.id()
                    + "; follow it with 'trialgate attach', or end it with 'trialgate cancel'");
        }
        Problems problems = settings.check(eval, regrading != null);
        Map<String, SuitePlan.Extent> extents = new HashMap<>();
        record.plans().forEach(plan -> extents.put(plan.name(), plan.extent()));
        List<SuitePlan> plans = SuiteSelection.EVERYTHING.plan(eval, problems).stream()
                .map(plan -> new SuitePlan(
                        plan.name(), plan.kind(), plan.graders(), extents.getOrDefault(plan.name(), plan.extent())))
                .toList();
        Manifest now = CaseScan.of(
                        new CaseScan.Setup(
                                eval,
                                plans,
                                new Gate(eval.gateRules(), plans),
                                CaseScan.Purpose.RECALL,
                                run.folder(),
                                problems,
                                regrading),
                        settings)
                .manifest();
        List<String> changed = record.manifest().differences(now);
        if (!changed.isEmpty()) {
            throw new InvalidInputException("run " + record.id() + " cannot be resumed, because its "
                    + String.join(" and ", changed) + " changed since it began; start a new run");
        }
        return sit(
                run,
                asker(plans),
                scores(matchBaseline(record)),
                run.result().map(RunResult::revisions).orElse(ModelRevisions.NONE));
    }

    private StoredRun sit(
            StoredRun run,
            @Nullable TargetInvoker asker,
            @Nullable Baseline baseline,
            ModelRevisions earlierRevisions) {
        TrialExecutor fleet = settings.fleet();
        if (fleet != null) {
            new JobSubmitter(runStore, clock, fleet, settings).sit(eval, run);
            return runStore.require(run.record().id());
        }
        int number = run.folder().beginSegment(clock.instant(), RunContext.ofSegment(eval.variables()));
        LocalRun.Ending ending;
        String stopped;
        try (IdentityWatch watch = new IdentityWatch(eval, run, () -> false)) {
            ending = new LocalRun(eval, run, number, settings, asker, judging()).run(baseline);
            stopped = ending.stopped() != null
                    ? ending.stopped()
                    : watch.confirm().orElse(null);
        } catch (UncheckedIOException e) {
            throw new UncheckedIOException(
                    e.getMessage() + ". The trials stored so far are kept; go on with --resume "
                            + run.record().id(),
                    requireNonNull(e.getCause()));
        }
        run.targetChange()
                .ifPresent(change ->
                        settings.listener().warned("the target changed, so this run cannot be promoted: " + change));
        ModelRevisions revisions = earlierRevisions.and(ending.revisions());
        if (revisions.target().size() > 1) {
            settings.listener().warned("more than one model answered: " + String.join(", ", revisions.target()));
        }
        try {
            finish(run, number, stopped, revisions, Totals.decide(run, baseline, settings.executor()));
        } finally {
            if (ending.interrupted()) {
                Thread.currentThread().interrupt();
            }
        }
        return run;
    }

    private void finish(
            StoredRun run, int segment, @Nullable String stopped, ModelRevisions revisions, Outcome outcome) {
        BaselineSource baseline = settings.baseline();
        run.finish(segment, BaselineSource.resultWith(baseline, clock.instant(), stopped, revisions, outcome));
    }

    /** Null where the target is not called from here. */
    private @Nullable TargetInvoker asker(List<SuitePlan> plans) {
        return regrading != null || settings.fleet() != null
                ? null
                : TargetInvoker.of(
                        eval,
                        plans,
                        runStore,
                        new RetryingCaller(eval.target().policy(), settings.concurrency()),
                        settings.cache() ? runStore.cache() : null);
    }

    private Judging judging() {
        BaselineSource baseline = settings.baseline();
        return new Judging(
                eval.redactor(),
                settings.cache() ? runStore.cache() : null,
                baseline == null ? null : new BaselineOutputs(baseline.run()));
    }

    /** From here on, the baseline is the regrade of it that suits this run, if there is one. */
    private @Nullable BaselineSource matchBaseline(RunRecord record) {
        BaselineSource source = new Regrades(runStore, clock).match(settings.baseline(), record, settings.listener());
        settings = settings.withBaseline(source);
        return source;
    }

    private static @Nullable Baseline scores(@Nullable BaselineSource source) {
        return source == null ? null : source.scores().get();
    }

    private static List<String> unidentified(boolean recognisable) {
        return recognisable
                ? List.of()
                : List.of(
                        "the target has no 'files' or 'identity', so the manifest cannot tell this build from another");
    }
}
