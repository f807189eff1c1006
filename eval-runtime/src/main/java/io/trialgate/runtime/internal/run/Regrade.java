package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Exposure;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.call.Pricing;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.LocalRun;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.RunSetup;
import io.trialgate.runtime.internal.pipeline.TrialScheduler;
import io.trialgate.runtime.internal.records.CaseIndex;
import io.trialgate.runtime.internal.records.DetailsRecorder;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.runtime.internal.scan.CaseScan;
import io.trialgate.runtime.internal.scan.ManifestParts;
import io.trialgate.runtime.internal.trial.EarlierGrades;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.StoredEvidence;
import io.trialgate.store.BaselineRef;
import io.trialgate.store.CaseKeys;
import io.trialgate.store.ExposureLog;
import io.trialgate.store.HoldoutSketch;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunResult;
import io.trialgate.store.StoredCase;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A run that takes its evidence from a stored one, and never calls the target. Thread-safe. */
final class Regrade implements RunKind, AutoCloseable {

    private final StoredRun source;
    private final LoadedEval eval;
    private final RegradeSource regradeSource;
    private final StoredEvidence stored;
    private final CaseIndex index;
    private final boolean sameEnvironment;
    private final boolean sameBaseline;
    /** The source's suites that gave evidence to a suite which is no holdout. */
    private final Set<String> openlyUsed = ConcurrentHashMap.newKeySet();

    private final boolean releasesHoldouts;
    private final CaseKeys released = new CaseKeys();
    private final Map<String, HoldoutSketch> releasedBySuite = new TreeMap<>();

    /** The source's holdouts are read only if {@code holdout} is true. */
    Regrade(StoredRun source, LoadedEval eval, RunSettings settings, boolean holdout) {
        String baseline = settings.baseline().name();
        this.source = source;
        this.releasesHoldouts = holdout;
        this.eval = eval;
        this.regradeSource = RegradeSource.from(source);
        this.stored = new StoredEvidence(eval.loadedTools(), Pricing.AS_REPORTED);
        this.sameEnvironment = manifest()
                .dataset()
                .get("environment")
                .equals(settings.context().get(() -> ManifestParts.environment(eval)));
        this.sameBaseline = baseline == null
                || source.baseline()
                        .map(BaselineRef::name)
                        .filter(baseline::equals)
                        .isPresent();
        this.index = CaseIndex.of(
                source,
                suite -> holdout || suite.kind() != SuiteKind.HOLDOUT,
                StoredCase.Text.ALL,
                settings.executor());
    }

    @Override
    public void check(RunSettings settings, Problems problems) {
        if (settings.scheduler().isLocal()) {
            problems.addAll(eval.judges().lacks());
        } else {
            problems.add(Location.NONE, "a regrade is done here, and not by workers; leave out --executor");
        }
        settings.check(eval, false, problems);
    }

    /** The target is not called, so any case will do. */
    @Override
    public void check(LoadedSuite suite, CaseSource.Entry entry) {}

    @Override
    public boolean isRecognisable() {
        return source.record().recognisable();
    }

    @Override
    public RunDetails details(DetailsRecorder recorder, Manifest manifest) {
        return recorder.ofRegrade(source.record().details());
    }

    @Override
    public RegradeSource regradeSource() {
        return regradeSource;
    }

    @Override
    public StoredEvidence storedEvidence() {
        return stored;
    }

    @Override
    public boolean canObserve(Evidence soFar) {
        return stored.canObserve(soFar);
    }

    @Override
    public boolean gradesAtOnce(LoadedSuite suite) {
        return true;
    }

    @Override
    public Value describeTarget(Value recorded) {
        return manifest().target();
    }

    @Override
    public Value targetHarness() {
        return manifest().harness().get("target");
    }

    /** The time limit is the source's, and so is the number of trials if that is greater. */
    @Override
    public Value suiteHarness(LoadedSuite suite) {
        Value then = manifest().harness().get("suites").get(suite.name());
        Value.Builder harness = suite.harness().toBuilder().put("timeout_ms", then.get("timeout_ms"));
        if (then.get("trials").isNumber()) {
            harness.put(
                    "trials",
                    Math.max(suite.trials(), then.get("trials").number().intValue()));
        }
        return harness.build();
    }

    @Override
    public TrialScheduler.Segment prepare(RunSetup setup, List<SuitePlan> plans) {
        return new LocalRun(setup, stored, setup.newModelCalls());
    }

    /** The eval's plans, with no more of each suite than the source took. */
    @Override
    public List<SuitePlan> narrow(List<SuitePlan> plans, Problems problems) {
        Map<String, SuitePlan.Extent> leftOut = new LinkedHashMap<>();
        source.record().plans().stream()
                .filter(plan -> plan.extent() != SuitePlan.Extent.WHOLE)
                .forEach(plan -> leftOut.put(plan.name(), plan.extent()));
        List<SuitePlan> narrowed = new ArrayList<>();
        for (SuitePlan plan : plans) {
            SuitePlan.Extent taken = requireNonNullElse(leftOut.remove(plan.name()), SuitePlan.Extent.WHOLE);
            narrowed.add(
                    new SuitePlan(plan.name(), plan.kind(), plan.graders(), Comparators.max(plan.extent(), taken)));
        }
        leftOut.keySet()
                .forEach(
                        name -> problems.add(
                                Location.NONE,
                                "run " + regradeSource.source() + " left out suite '" + name
                                        + "', which the eval no longer has, so a regrade would hide that it is partial; keep the suite, or start a new run"));
        return narrowed;
    }

    @Override
    public List<Part> split(CaseSource.Batch batch) {
        return new BatchSplitter(index).split(batch);
    }

    /** A case's trials: every one that the source has, so that none can be dropped, and any more that the suite asks for. */
    @Override
    public List<PendingTrial> trials(
            LoadedSuite suite, int batch, CaseLabel label, CaseSource.Entry entry, CaseGraders graders) {
        Case testCase = entry.testCase();
        PreviousCase previous = previous(suite, testCase, graders);
        int kept = previous == null ? 0 : previous.kept().trials().size();
        List<PendingTrial> trials = new ArrayList<>(1);
        for (int i = 0; i < Math.max(1, Math.max(kept, suite.trials())); i++) {
            if (previous != null && i < kept) {
                trials.add(new PendingTrial(
                        suite,
                        batch,
                        label,
                        testCase,
                        graders,
                        previous.kept().trials().get(i),
                        previous.evidence(i),
                        previous.grades(i)));
            } else {
                String why = "run " + regradeSource.source()
                        + (previous == null ? " did not give the target this case as it is now" : " has no such trial");
                trials.add(new PendingTrial(
                        suite,
                        batch,
                        label,
                        testCase,
                        graders,
                        graders.notRun(i + 1),
                        Evidence.NONE.withFault(why),
                        EarlierGrades.NONE));
            }
        }
        return trials;
    }

    @Override
    public synchronized boolean release(LoadedSuite suite, Case testCase) {
        if (releasesHoldouts) {
            released.add(testCase);
            releasedBySuite
                    .computeIfAbsent(suite.name(), name -> new HoldoutSketch())
                    .add(testCase);
        }
        return releasesHoldouts;
    }

    /** A holdout of the source is exposed too if its evidence is now in another kind of suite. */
    @Override
    public RunRecord recordExposures(RunSetup setup, RunRecord record, Map<String, HoldoutSketch> holdouts) {
        ExposureRecorder reclassified = setup.exposureRecorder(Exposure.Kind.RECLASSIFY);
        source.record().suites().stream()
                .filter(suite -> openlyUsed.contains(suite.name()))
                .forEach(suite -> reclassified.reveal(source, suite));
        ExposureLog log = setup.runStore().exposures();
        if (!reclassified.hasRevealed()) {
            releasedBySuite.forEach((suite, cases) -> reclassified.reveal(log, eval.name(), suite, cases));
        }
        if (!released.isEmpty()) {
            log.release(released);
        }
        return setup.exposureRecorder(Exposure.Kind.REGRADE).begin(log, record, holdouts);
    }

    /** Passes on what the source knew of the target, and warns of the trials that it has no evidence for. */
    @Override
    public ModelRevisions started(StoredRun run, CaseScan.Result scan, RunListener listener) {
        source.targetChange().ifPresent(run.folder()::noteTargetChange);
        if (scan.trialsWithoutEvidence() > 0) {
            listener.warned("run " + regradeSource.source() + " has no evidence for "
                    + Words.count(scan.trialsWithoutEvidence(), "trial")
                    + (sameEnvironment
                            ? " (new, changed, not run, purged or not kept)"
                            : ", as the environment has changed")
                    + "; only a new run can resolve that");
        }
        return new ModelRevisions(
                source.result()
                        .map(RunResult::revisions)
                        .orElse(ModelRevisions.NONE)
                        .target(),
                scan.judgeRevisions());
    }

    @Override
    public void close() {
        index.close();
    }

    private Manifest manifest() {
        return source.record().manifest();
    }

    /** The case as the source has it: in the suite of the same name, or else in one that it has moved from. */
    private @Nullable PreviousCase previous(LoadedSuite suite, Case testCase, CaseGraders caseGraders) {
        if (!sameEnvironment) {
            return null;
        }
        for (String name : Sets.union(Set.of(suite.name()), index.suites())) {
            StoredCase kept = index.find(name, testCase.id()).orElse(null);
            boolean own = name.equals(suite.name());
            if (kept != null && (own || kept.testCase() != null)) {
                Value graders = manifest().evaluator().get("suites").get(name).get("graders");
                PreviousCase found = new PreviousCase(kept, graders, testCase, caseGraders, suite, eval, sameBaseline);
                if (found.hadSameTask()) {
                    if (suite.kind() != SuiteKind.HOLDOUT) {
                        openlyUsed.add(name);
                    }
                    return found;
                } else if (own) {
                    return null;
                }
            }
        }
        return null;
    }
}
