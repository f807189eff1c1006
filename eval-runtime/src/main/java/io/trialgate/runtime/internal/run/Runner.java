package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Store;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.OpenWork;
import io.trialgate.runtime.internal.pipeline.RunFinisher;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.RunSetup;
import io.trialgate.runtime.internal.pipeline.SuiteSelection;
import io.trialgate.runtime.internal.pipeline.TrialScheduler;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.Baselines;
import io.trialgate.runtime.internal.records.DetailsRecorder;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.scan.CaseChoice;
import io.trialgate.runtime.internal.scan.CaseProtection;
import io.trialgate.runtime.internal.scan.CaseScan;
import io.trialgate.runtime.internal.scan.InitialRowSink;
import io.trialgate.store.BaselineRef;
import io.trialgate.store.GateSegment;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunFolder;
import io.trialgate.store.RunOwners;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import io.trialgate.store.SuiteVersions;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts, resumes, regrades and decides runs. A new run scans its cases, is stored, and then runs the trials that are open. */
public final class Runner {
    private static final String UNRECOGNISABLE =
            "the target has no 'files' or 'identity', so the manifest cannot tell this build from another";

    private final RunStore runStore;
    private final Clock clock;
    private final RunSettings settings;
    private final RunListener listener;
    private final Baselines baselines;

    /** For a run whose trials all ended in the scan, so that a resume could do no harm. */
    private enum NothingToOwn implements Store.Lock {
        LOCK;

        @Override
        public void close() {}
    }

    public Runner(RunStore runStore, Clock clock, RunSettings settings) {
        this.runStore = runStore;
        this.clock = clock;
        this.settings = settings;
        this.listener = settings.listener();
        this.baselines = new Baselines(runStore, clock, listener);
    }

    public StoredRun start(LoadedEval eval) {
        return eval.loadedTools().withEnvironment(() -> start(setup(eval), new TargetRun(eval)));
    }

    /** Runs a few cases as a try. */
    public StoredRun tryOut(LoadedEval eval, CaseChoice choice) {
        Instant now = clock.instant();
        RunKind kind = new TryRun(eval, choice, CaseProtection.of(runStore, now, now));
        return eval.loadedTools().withEnvironment(() -> start(setup(eval), kind));
    }

    /** Makes a new run from a stored one's evidence. With no baseline given, it has the source's. */
    public StoredRun regrade(StoredRun source, LoadedEval eval) {
        source.record().refuseIfTry("be regraded");
        RunSetup setup = setup(eval).withBaseline(settings.baseline().or(() -> baselines.inheritedFrom(source)));
        return asRegrade(source, setup, settings.selection().holdout(), regrade -> start(setup, regrade));
    }

    /** Runs what is unresolved in an earlier run of the same manifest. With no baseline given, it has the one that it had. */
    public StoredRun resume(StoredRun run, LoadedEval eval) {
        run.record().refuseIfTry("be resumed");
        RunSetup setup = setup(eval);
        RegradeSource link = run.record().regradeSource();
        return link == null
                ? eval.loadedTools()
                        .withEnvironment(() -> resume(
                                run, setup, new TargetRun(eval, run.record().manifest())))
                : asRegrade(runStore.require(link.source()), setup, true, regrade -> resume(run, setup, regrade));
    }

    /** Decides a run again by its own rules, with every review so far. With no baseline given, it has the one that it had. */
    public void decideAgain(StoredRun run) {
        run.record().refuseIfTry("be decided");
        GateSegment segment = new GateSegment(run, runStore.chain(), clock.instant());
        BaselineSource given = settings.baseline().or(() -> baselines.of(run));
        if (run.record().id().equals(given.name())) {
            throw new InvalidInputException(
                    "run " + given.name() + " cannot be its own baseline; name an earlier run by its id");
        }
        BaselineSource baseline = baselines.closestTo(run.record(), given);
        requireSameOutputs(run, given, baseline);
        new RunFinisher(clock).decideAgain(segment, Totals.of(segment.run(), baseline, settings.executor()));
    }

    private RunSetup setup(LoadedEval eval) {
        return new RunSetup(runStore, clock, eval, settings);
    }

    private StoredRun asRegrade(
            StoredRun source, RunSetup setup, boolean holdout, Function<RunKind, StoredRun> action) {
        // Check the source's seal, or the regrade would seal rows that were tampered with.
        source.requireIntact();
        StoredRun reviewed = new GateSegment(source, runStore.chain(), clock.instant()).run();
        return setup.eval().loadedTools().withEnvironment(() -> {
            try (Regrade regrade = new Regrade(reviewed, setup.eval(), setup.settings(), holdout)) {
                return action.apply(regrade);
            }
        });
    }

    private StoredRun start(RunSetup setup, RunKind kind) {
        LoadedEval eval = setup.eval();
        Instant started = clock.instant();
        Problems problems = new Problems();
        kind.check(settings, problems);
        List<SuitePlan> plans = kind.narrow(settings.selection().plan(eval, problems), problems);
        RunFolder folder = runStore.create(started);
        SuiteVersions versions = new SuiteVersions(runStore);
        CaseScan.Result scan;
        List<String> warnings;
        RunRecord record;
        BaselineSource baseline;
        TrialScheduler.Segment segment;
        Store.Lock ownership;
        try {
            scan = CaseScan.of(
                    new CaseScan.Setup(
                            eval,
                            plans,
                            kind,
                            InitialRowSink.storedIn(folder),
                            problems,
                            CaseProtection.of(runStore, started, started)),
                    setup.settings());
            refuseSecretInTarget(eval, scan.manifest());
            settings.approved().ifPresent(approved -> approved.requireMatch(scan.manifest()));
            List<String> reusedVersions = versions.changes(scan.manifest());
            // The cases of a try are still being written.
            if (!reusedVersions.isEmpty() && !SuitePlan.areTried(plans)) {
                throw new InvalidInputException(String.join("; ", reusedVersions));
            }
            warnings = Stream.of(reusedVersions, scan.notes(), kind.notes(setup, plans))
                    .flatMap(List::stream)
                    .toList();
            record = new RunRecord(
                    folder.id(),
                    started,
                    RunContext.ofRun(eval, runStore.locationOf(folder.id())),
                    kind.details(
                            new DetailsRecorder(
                                    eval, settings.label(), settings.group().isComparison()),
                            scan.manifest()),
                    scan.manifest(),
                    scan.suites(),
                    kind.isRecognisable(),
                    Stream.concat(kind.isRecognisable() ? Stream.empty() : Stream.of(UNRECOGNISABLE), warnings.stream())
                            .toList(),
                    kind.regradeSource());
            baseline = baselines.closestTo(record, setup.settings().baseline());
            segment = scan.openTrials() > 0
                    ? kind.prepare(setup.withBaseline(baseline), plans)
                    : finishWithoutTrials(scan.totals(), baseline);
            // A damaged calibration should be found before any trial is paid for.
            runStore.calibrations().runJudges(scan.suites());
            settings.group().awaitAllValid(scan::open);
            // A holdout's exposure is recorded once all validation has passed, and before any trial runs.
            record = kind.recordExposures(setup, record, scan.holdouts());
            ownership = scan.openTrials() > 0 ? new RunOwners(runStore).take(folder.id()) : NothingToOwn.LOCK;
        } catch (RuntimeException | Error e) {
            folder.discard();
            throw e;
        }
        StoredRun run;
        try (ownership) {
            run = folder.commit(record);
            versions.add(record);
            warnings.forEach(listener::warned);
            new Gate(eval.gateRules(), record.plans())
                    .exceededExposureBudgets()
                    .forEach(reason -> listener.warned(reason.text() + ", so this run cannot pass"));
            segment.run(run, kind.started(run, scan, listener), ownership);
        }
        // The trials that ended in the scan count only now that every case is known to be valid.
        settings.onTrial()
                .filter(unused -> scan.openTrials() < run.record().plannedTrials())
                .ifPresent(each -> StoredTrials.of(run).endedIn(0).forEach(each));
        return run;
    }

    /** The manifest is stored and shown whole, and masking a part of it would change the build's digest. */
    private static void refuseSecretInTarget(LoadedEval eval, Manifest manifest) {
        eval.redactor().nameOfKeyIn(manifest.target()).ifPresent(name -> {
            throw new InvalidInputException("the target's prompt or settings hold the value of the variable " + name
                    + ", which would be stored with every run; remove it, or use a made-up key");
        });
    }

    /** For a run whose trials all ended in the scan, whose rows then need not be read back. */
    private TrialScheduler.Segment finishWithoutTrials(Totals scanned, BaselineSource baseline) {
        return (run, revisions, ownership) -> new RunFinisher(clock)
                .finish(
                        run,
                        0,
                        null,
                        revisions,
                        Objects.equals(baseline, scanned.baseline())
                                ? scanned.withClusters(run, settings.executor())
                                : Totals.of(run, baseline, settings.executor()));
    }

    private StoredRun resume(StoredRun run, RunSetup setup, RunKind kind) {
        try (Store.Lock ownership = new RunOwners(runStore).take(run.record().id())) {
            return resume(run, setup, kind, ownership);
        }
    }

    private StoredRun resume(StoredRun run, RunSetup setup, RunKind kind, Store.Lock ownership) {
        RunRecord record = run.record();
        settings.approved().ifPresent(approved -> approved.requireMatch(record.manifest()));
        if (run.openJob().isPresent()) {
            throw new InvalidInputException("workers still have run " + record.id()
                    + "; follow it with 'trialgate attach', or end it with 'trialgate cancel'");
        }
        Problems problems = new Problems();
        kind.check(settings, problems);
        Map<String, SuitePlan.Extent> extents =
                record.plans().stream().collect(Collectors.toMap(SuitePlan::name, SuitePlan::extent));
        List<SuitePlan> plans = SuiteSelection.EVERYTHING.plan(setup.eval(), problems).stream()
                .map(plan -> new SuitePlan(
                        plan.name(), plan.kind(), plan.graders(), extents.getOrDefault(plan.name(), plan.extent())))
                .toList();
        CaseScan.Result scan = CaseScan.of(
                new CaseScan.Setup(
                        setup.eval(),
                        plans,
                        kind,
                        InitialRowSink.textInMemory(run.folder()),
                        problems,
                        CaseProtection.of(runStore, record.started(), clock.instant())),
                settings);
        List<String> changed = record.manifest().differences(scan.manifest());
        if (!changed.isEmpty()) {
            throw new InvalidInputException("run " + record.id() + " cannot be resumed, because its "
                    + String.join(" and ", changed) + " changed since it began; start a new run");
        }
        BaselineSource given = settings.baseline().or(() -> baselines.inheritedFrom(run));
        BaselineSource baseline = baselines.closestTo(record, given);
        if (run.baseline().isPresent()) {
            requireSameOutputs(run, given, baseline);
        }
        TrialScheduler.Segment segment = kind.prepare(setup.withBaseline(baseline), plans);
        settings.group().awaitAllValid(() -> OpenWork.ofRun(setup.eval(), run, kind::canObserve));
        segment.run(run, run.result().map(RunResult::revisions).orElse(ModelRevisions.NONE), ownership);
        return run;
    }

    /** A run keeps its verdicts, so those that were won against one baseline's outputs must not be shown beside another. */
    private static void requireSameOutputs(StoredRun run, BaselineSource given, BaselineSource used) {
        String earlier = run.baseline().map(BaselineRef::name).orElse(null);
        if (run.record().suites().stream().anyMatch(RunRecord.StoredSuite::readsBaseline)
                && !Objects.equals(earlier, given.name())
                && !Objects.equals(earlier, used.name())) {
            throw new InvalidInputException(
                    "run " + run.record().id() + " has a grader that compares outputs, and was judged against "
                            + requireNonNullElse(earlier, "no baseline")
                            + "; to judge it against another, use 'trialgate regrade "
                            + run.record().id() + " --baseline RUN'");
        }
    }
}
