package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.results.Baseline;
import io.trialgate.domain.results.Pairing;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Exposure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.call.Caller;
import io.trialgate.runtime.internal.context.Exposer;
import io.trialgate.runtime.internal.context.RunContext;
import io.trialgate.runtime.internal.context.RunSettings;
import io.trialgate.runtime.internal.context.Selection;
import io.trialgate.runtime.internal.fleet.Dispatch;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.regrade.Regrading;
import io.trialgate.runtime.internal.sitting.IdentityWatch;
import io.trialgate.runtime.internal.sitting.Sitting;
import io.trialgate.runtime.internal.store.Archive;
import io.trialgate.runtime.internal.store.Revisions;
import io.trialgate.runtime.internal.store.RunFolder;
import io.trialgate.runtime.internal.store.RunRecord;
import io.trialgate.runtime.internal.store.RunResult;
import io.trialgate.runtime.internal.store.StoredRun;
import io.trialgate.runtime.internal.store.SuiteVersions;
import io.trialgate.runtime.internal.survey.Survey;
import io.trialgate.runtime.internal.totals.BaselineSource;
import io.trialgate.runtime.internal.totals.Totals;
import io.trialgate.runtime.internal.trial.Asker;
import io.trialgate.runtime.internal.trial.BaselineOutputs;
import io.trialgate.runtime.internal.trial.Judging;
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
    private final Archive archive;
    private final Clock clock;
    private final LoadedEval eval;
    private final @Nullable Regrading regrading;
    private RunSettings settings;

    public Runner(Archive archive, Clock clock, LoadedEval eval, RunSettings settings) {
        this(archive, clock, eval, settings, null);
    }

    Runner(Archive archive, Clock clock, LoadedEval eval, RunSettings settings, @Nullable Regrading regrading) {
        this.regrading = regrading;
        this.archive = archive;
        this.clock = clock;
        this.eval = eval;
        this.settings = settings;
    }

    public StoredRun start() {
        return eval.toolbox().using(this::runAnew);
    }

    private StoredRun runAnew() {
        Instant started = clock.instant();
        Problems problems = settings.check(eval, regrading != null);
        List<SuitePlan> chosen = settings.selection().plan(eval, problems);
        List<SuitePlan> plans = regrading == null ? chosen : regrading.narrow(chosen, problems);
        Gate gate = new Gate(eval.gateRules(), plans);
        RunFolder folder = archive.create(started);
        boolean offline = regrading == null && eval.isOffline();
        BaselineSource given = settings.baseline();
        // Where the survey grades every trial, it pairs them too, so that no row need be read back.
        Pairing pairing = given != null && offline && !eval.judges().any() && !problems.any()
                ? gate.pairing(given.scores().get())
                : null;
        Survey.Result survey;
        RunRecord record;
        Baseline baseline;
        Asker asker;
        SuiteVersions versions = new SuiteVersions(archive);
        List<String> changes;
        try {
            survey = Survey.of(
                    new Survey.Setup(
                            eval,
                            plans,
                            gate,
                            offline ? Survey.Purpose.GRADE : Survey.Purpose.PLAN,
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
            archive.calibrations().roster(survey.suites());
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
        Revisions revisions = regrading == null ? Revisions.NONE : regrading.handOver(run, settings.listener());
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

    private RunRecord record(RunFolder folder, Instant started, Survey.Result survey, List<String> changes) {
        boolean recognisable = regrading == null
                ? eval.target().recognisable()
                : regrading.source().record().recognisable();
        return new RunRecord(
                folder.id(),
                started,
                RunContext.ofRun(eval, archive.locationOf(folder.id())),
                survey.manifest(),
                survey.suites(),
                recognisable,
                Stream.concat(unidentified(recognisable).stream(), changes.stream())
                        .toList(),
                regrading == null ? null : regrading.derivation());
    }

    /** After every refusal, and before any call or result. */
    private RunRecord expose(RunRecord record, Survey.Result survey) {
        Value context = RunContext.ofSitting(eval.variables());
        if (regrading != null) {
            regrading.revealReclassified(new Exposer(clock, Exposure.Kind.RECLASSIFY, null, context));
        }
        return new Exposer(clock, regrading == null ? Exposure.Kind.RUN : Exposure.Kind.REGRADE, null, context)
                .begin(archive.exposures(), record, survey.holdouts());
    }

    /** Runs what is unresolved in an earlier run of the same manifest. */
    public StoredRun resume(StoredRun run) {
        return eval.toolbox().using(() -> runOn(run));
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
        List<SuitePlan> plans = Selection.EVERYTHING.plan(eval, problems).stream()
                .map(plan -> new SuitePlan(
                        plan.name(), plan.kind(), plan.graders(), extents.getOrDefault(plan.name(), plan.extent())))
                .toList();
        Manifest now = Survey.of(
                        new Survey.Setup(
                                eval,
                                plans,
                                new Gate(eval.gateRules(), plans),
                                Survey.Purpose.RECALL,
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
                run.result().map(RunResult::revisions).orElse(Revisions.NONE));
    }

    private StoredRun sit(
            StoredRun run, @Nullable Asker asker, @Nullable Baseline baseline, Revisions earlierRevisions) {
        TrialExecutor fleet = settings.fleet();
        if (fleet != null) {
            new Dispatch(archive, clock, fleet, settings).sit(eval, run);
            return archive.require(run.record().id());
        }
        int number = run.folder().beginSitting(clock.instant(), RunContext.ofSitting(eval.variables()));
        Sitting.Ending ending;
        String stopped;
        try (IdentityWatch watch = new IdentityWatch(eval, run, () -> false)) {
            ending = new Sitting(eval, run, number, settings, asker, judging()).run(baseline);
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
        Revisions revisions = earlierRevisions.and(ending.revisions());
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

    private void finish(StoredRun run, int sitting, @Nullable String stopped, Revisions revisions, Outcome outcome) {
        BaselineSource baseline = settings.baseline();
        run.finish(sitting, BaselineSource.resultWith(baseline, clock.instant(), stopped, revisions, outcome));
    }

    /** Null where the target is not called from here. */
    private @Nullable Asker asker(List<SuitePlan> plans) {
        return regrading != null || settings.fleet() != null
                ? null
                : Asker.of(
                        eval,
                        plans,
                        archive,
                        new Caller(eval.target().policy(), settings.concurrency()),
                        settings.cache() ? archive.cache() : null);
    }

    private Judging judging() {
        BaselineSource baseline = settings.baseline();
        return new Judging(
                eval.redactor(),
                settings.cache() ? archive.cache() : null,
                baseline == null ? null : new BaselineOutputs(baseline.run()));
    }

    /** From here on, the baseline is the regrade of it that suits this run, if there is one. */
    private @Nullable BaselineSource matchBaseline(RunRecord record) {
        BaselineSource source = new Regrades(archive, clock).match(settings.baseline(), record, settings.listener());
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
