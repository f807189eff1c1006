package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Sets;
import io.trialgate.domain.Case;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.CaseIndex;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.runtime.internal.scan.ManifestParts;
import io.trialgate.runtime.internal.scan.StandIn;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunResult;
import io.trialgate.store.StoredCase;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A stored run, standing in for the target of a new one. Thread-safe. */
public final class Regrade implements StandIn, AutoCloseable {
    private final StoredRun source;
    private final LoadedEval eval;
    private final RegradeSource regradeSource;
    private final CaseIndex index;
    private final boolean sameEnvironment;
    private final boolean sameBaseline;
    private final AtomicLong unanswered = new AtomicLong();
    private final Set<String> openlyUsed = ConcurrentHashMap.newKeySet();
    private volatile boolean callsRemain;
    private volatile boolean verdictsStand;

    public Regrade(StoredRun source, LoadedEval eval, RunSettings settings, boolean holdout) {
        BaselineSource baseline = settings.baseline();
        this.source = source;
        this.eval = eval;
        this.regradeSource = RegradeSource.from(source);
        this.sameEnvironment = environmentOf(source).equals(ManifestParts.environment(eval));
        this.sameBaseline = baseline == null
                || source.result()
                        .map(RunResult::baseline)
                        .filter(baseline.name()::equals)
                        .isPresent();
        this.index = CaseIndex.of(
                source,
                suite -> holdout || suite.kind() != SuiteKind.HOLDOUT,
                StoredCase.Text.ALL,
                settings.executor());
    }

    private static Value environmentOf(StoredRun run) {
        return run.record().manifest().dataset().get("environment");
    }

    public StoredRun source() {
        return source;
    }

    @Override
    public Manifest manifest() {
        return source.record().manifest();
    }

    public RegradeSource regradeSource() {
        return regradeSource;
    }

    /** Whether any trial still waits for a judge or a program. */
    public boolean callsRemain() {
        return callsRemain;
    }

    /** The eval's plans, with no more of each suite than the source took. */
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

    /** A case's trials: every one that the source has, so that none can be dropped, and any more that the suite asks for. */
    @Override
    public List<PendingTrial.Row> trials(LoadedSuite suite, Case testCase, CaseGraders caseGraders)
            throws InterruptedException {
        PreviousCase precedent = precedent(suite, testCase, caseGraders);
        int stored = precedent == null ? 0 : precedent.kept().trials().size();
        List<PendingTrial.Row> rows = new ArrayList<>(1);
        for (int number = 1; number <= Math.max(1, Math.max(stored, suite.trials())); number++) {
            if (precedent == null || number > stored) {
                String why = "run " + regradeSource.source()
                        + (precedent == null
                                ? " did not give the target this case as it is now"
                                : " has no such trial");
                rows.add(new PendingTrial.Row(
                        caseGraders.ungraded(number, Status.NOT_RUN, List.of(), Effort.NONE),
                        new Evidence(null, List.of(why), Value.MISSING)));
            } else {
                Retrial retrial = new Retrial(eval.loadedTools(), suite, testCase, caseGraders, precedent, number);
                rows.add(retrial.row());
                if (retrial.verdictStood()) {
                    verdictsStand = true;
                }
            }
            PendingTrial.Row row = rows.get(number - 1);
            if (row.trial().status() == Status.NOT_RUN && row.evidence().response() == null) {
                unanswered.incrementAndGet();
            } else if (row.trial().status() == Status.NOT_RUN) {
                callsRemain = true;
            }
        }
        return rows;
    }

    /** Records each holdout of the source whose evidence the new run will show, as it is in another kind of suite. */
    public void revealReclassified(ExposureRecorder exposureRecorder) {
        source.record().suites().stream()
                .filter(suite -> openlyUsed.contains(suite.name()))
                .forEach(suite -> exposureRecorder.reveal(source, suite));
    }

    /** Gives the new run what the source knew of the target, says what it could not answer for, and returns its model revisions. */
    public ModelRevisions handOver(StoredRun run, RunListener listener) {
        source.targetChange().ifPresent(run.folder()::noteTargetChange);
        if (unanswered.get() > 0) {
            listener.warned(
                    "run " + regradeSource.source() + " has no evidence for " + Words.count(unanswered.get(), "trial")
                            + (sameEnvironment
                                    ? " (new, changed, not run, purged or not kept)"
                                    : ", as the environment has changed")
                            + "; only a new run can resolve that");
        }
        ModelRevisions then = source.result().map(RunResult::revisions).orElse(ModelRevisions.NONE);
        return verdictsStand ? then : new ModelRevisions(then.target(), List.of());
    }

    @Override
    public void close() {
        index.close();
    }

    /** The case as the source has it: in the suite of the same name, or else in one that it has moved from. */
    private @Nullable PreviousCase precedent(LoadedSuite suite, Case testCase, CaseGraders caseGraders) {
        if (!sameEnvironment) {
            return null;
        }
        for (String name : Sets.union(Set.of(suite.name()), index.suites())) {
            StoredCase kept = index.find(name, testCase.id()).orElse(null);
            boolean own = name.equals(suite.name());
            if (kept != null && (own || kept.testCase() != null)) {
                Value graders = source.record()
                        .manifest()
                        .evaluator()
                        .get("suites")
                        .get(name)
                        .get("graders");
                PreviousCase found = new PreviousCase(
                        kept,
                        graders,
                        testCase,
                        caseGraders,
                        suite,
                        !environmentOf(source).isMissing(),
                        sameBaseline);
                if (found.hadSameTask(eval.loadedTools())) {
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
