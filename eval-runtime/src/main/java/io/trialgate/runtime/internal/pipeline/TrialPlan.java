package io.trialgate.runtime.internal.pipeline;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.trial.EarlierGrades;
import io.trialgate.runtime.internal.trial.EvidenceSource;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.RunRows;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Which of a run's trials are still to be run, and in what order. It applies stages, the cost limit and early stopping. Threads in this
 * process and workers all ask it. Thread-safe.
 */
public final class TrialPlan {
    private final LoadedEval eval;
    private final StoredRun run;
    private final RunRows rows;
    private final Predicate<Evidence> canObserve;
    private final BaselineSource baseline;
    private final Admission admission;
    private final EarlyStopping stopping;
    private final List<Batch> batches;
    private final TrialOrder order;

    /** A batch of a suite's cases, by its number in the store. */
    public record Batch(LoadedSuite suite, int number) {
        public int stage() {
            return suite.stage();
        }
    }

    /**
     * The trials of a batch that are still to be run.
     *
     * @param byPlace each by its place among all the trials of the batch, from 0
     * @param size how many trials the batch has in all
     */
    public record OpenTrials(NavigableMap<Integer, PendingTrial> byPlace, int size) {}

    /** A case as it stands, and those of its trials that are still to be run, by their places in its batch. */
    public record OpenCase(CaseResult result, NavigableMap<Integer, PendingTrial> byPlace) {}

    /**
     * Plans the trials that are unresolved in these rows.
     *
     * @param canObserve as {@link EvidenceSource#canObserve}
     */
    public TrialPlan(
            LoadedEval eval,
            StoredRun run,
            RunRows rows,
            Predicate<Evidence> canObserve,
            BaselineSource baseline,
            Admission admission,
            EarlyStopping stopping) {
        this.stopping = stopping;
        this.eval = eval;
        this.run = run;
        this.rows = rows;
        this.canObserve = canObserve;
        this.baseline = baseline;
        this.admission = admission;
        this.batches = eval.suites().stream()
                .sorted(Comparator.comparingInt(LoadedSuite::stage))
                .flatMap(suite -> run.record().suites().stream()
                        .filter(stored -> stored.name().equals(suite.name()))
                        .flatMap(stored -> stored.batches().stream())
                        .map(number -> new Batch(suite, number)))
                .toList();
        this.order = quickOrder().<TrialOrder>map(quick -> quick).orElseGet(() -> new FileOrder(this));
    }

    /** Empty unless the run is quick. Each call gives a new order, which knows the trials that are stored by then. */
    public Optional<QuickOrder> quickOrder() {
        return run.quickSampling()
                .map(draw -> new QuickOrder(
                        this,
                        new RandomOrder(draw.seed()),
                        stopping.rounds(this),
                        () -> stopping.follow(run, draw, baseline)));
    }

    TrialOrder order() {
        return order;
    }

    /** The run's batches, in the order of their stages. */
    public List<Batch> batches() {
        return batches;
    }

    List<Batch> batchesOf(int stage) {
        return batches.stream().filter(batch -> batch.stage() == stage).toList();
    }

    List<Integer> stages() {
        return batches.stream().map(Batch::stage).distinct().toList();
    }

    /** True if a stage before this one has failed the gate, so that only critical cases are still worth running. A try runs all that it chose. */
    public boolean hasFailedBefore(int stage) {
        Set<String> earlier = batches.stream()
                .filter(batch -> batch.stage() < stage)
                .map(batch -> batch.suite.name())
                .collect(Collectors.toSet());
        return !earlier.isEmpty()
                && !run.record().isTry()
                && Totals.of(run, baseline, null).decide(run).reasons().stream()
                        .anyMatch(reason -> reason.decision() == Decision.FAIL
                                && (reason.suite() == null || earlier.contains(reason.suite())));
    }

    public OpenTrials open(Batch batch) {
        StoredBatch stored = rows.batch(batch.number);
        NavigableMap<Integer, PendingTrial> open = new TreeMap<>();
        int place = 0;
        for (CaseResult result : stored.results()) {
            addOpenTrials(batch, stored, result, place, open);
            place += result.trials().size();
        }
        return new OpenTrials(open, place);
    }

    /** Those of a batch's cases that are wanted and have open trials. Its text is read only if there are any. */
    List<OpenCase> openCases(Batch batch, Predicate<CaseLabel> wanted) {
        StoredBatch stored = rows.batch(batch.number);
        List<OpenCase> cases = new ArrayList<>();
        int place = 0;
        for (CaseResult result : stored.results()) {
            if (wanted.test(result.label())) {
                cases.add(new OpenCase(result, addOpenTrials(batch, stored, result, place, new TreeMap<>())));
            }
            place += result.trials().size();
        }
        cases.removeIf(each -> each.byPlace.isEmpty());
        return cases;
    }

    @CanIgnoreReturnValue
    private NavigableMap<Integer, PendingTrial> addOpenTrials(
            Batch batch,
            StoredBatch stored,
            CaseResult result,
            int firstPlace,
            NavigableMap<Integer, PendingTrial> open) {
        String id = result.label().id();
        for (Trial trial : result.trials()) {
            if (isOpen(trial)
                    && !result.label().isExpired()
                    && !run.isPurged(batch.suite.name(), id)
                    && canObserve.test(stored.evidence(id, trial))) {
                open.put(
                        firstPlace + trial.number() - 1,
                        pending(batch, stored, result.label(), stored.explained(id, trial)));
            }
        }
        return open;
    }

    /** A resume gives an attempt whose end was lost one row, which says so, and that stands. */
    private static boolean isOpen(Trial trial) {
        return trial.effort().endUnknown()
                ? trial.status() == Status.NOT_RUN
                : trial.status().isResumable();
    }

    /** True if one attempt at this trial could fail the gate, whatever its rules. */
    boolean mayFailCritically(PendingTrial trial) {
        return trial.label().critical()
                || eval.loadedTools().hasInvariants(trial.suite(), trial.testCase())
                || !eval.canaries().all().isEmpty()
                || !trial.graders().secretFinders().isEmpty();
    }

    /** Waits until it is known whether the limits allow this trial to start. */
    boolean admit(PendingTrial trial) throws InterruptedException {
        return admission.admit(trial);
    }

    void record(FinishedTrial finished) {
        order.record(finished);
        admission.charge(finished);
    }

    /** What the user should hear if the cost limit left trials out. */
    Optional<String> costLimitWarning() {
        return admission.costLimitWarning();
    }

    private static PendingTrial pending(Batch batch, StoredBatch stored, CaseLabel label, Trial trial) {
        Case testCase = stored.testCase(label.id())
                .orElseThrow(() -> new InvalidInputException("suite '" + batch.suite.name()
                        + "' keeps only grades, so its cases must stay in the same order to be resumed"));
        Problems problems = new Problems();
        Optional<CaseGraders> graders = batch.suite.graders().of(testCase, problems);
        problems.check();
        return new PendingTrial(
                batch.suite,
                batch.number,
                label,
                testCase,
                graders.orElseThrow(),
                trial,
                stored.evidence(label.id(), trial),
                EarlierGrades.in(trial));
    }
}
