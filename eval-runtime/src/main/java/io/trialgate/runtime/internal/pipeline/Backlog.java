package io.trialgate.runtime.internal.pipeline;

import com.google.common.collect.Iterators;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import java.util.Collection;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/** The trials of some suites that remain to be run, read from the store a batch at a time. */
public final class Backlog {
    private final LoadedEval eval;
    private final StoredRun run;
    private final StoredRun.Rows rows;
    private final AtomicLong passedOver;

    /** Trials that need no work are counted in {@code passedOver}. */
    Backlog(LoadedEval eval, StoredRun run, AtomicLong passedOver) {
        this.eval = eval;
        this.run = run;
        this.rows = run.rows();
        this.passedOver = passedOver;
    }

    /** Lazy, and for one thread at a time. */
    Iterator<PendingTrial> ofStage(int stage) {
        Iterator<Stages.Lot> lots = Stages.lots(eval, run).stream()
                .filter(lot -> lot.stage() == stage)
                .iterator();
        return Iterators.concat(Iterators.transform(lots, this::read));
    }

    private Iterator<PendingTrial> read(Stages.Lot lot) {
        StoredBatch batch = rows.batch(lot.number());
        Collection<PendingTrial> work = open(eval, run, lot, batch).values();
        passedOver.addAndGet(batch.results().stream()
                        .mapToLong(result -> result.trials().size())
                        .sum()
                - work.size());
        return work.iterator();
    }

    public static boolean isOpen(Trial trial) {
        return trial.status().isUnresolved() && trial.status() != Status.PENDING_REVIEW;
    }

    /** The trials of a batch that can still be run, by their places among all of its trials. */
    public static NavigableMap<Integer, PendingTrial> open(
            LoadedEval eval, StoredRun run, Stages.Lot lot, StoredBatch batch) {
        LoadedSuite suite = lot.suite();
        NavigableMap<Integer, PendingTrial> work = new TreeMap<>();
        boolean regrade = run.record().regradeSource() != null;
        int place = 0;
        for (CaseResult result : batch.results()) {
            String id = result.label().id();
            for (Trial trial : result.trials()) {
                boolean open = isOpen(trial) && !run.isPurged(suite.name(), id);
                Evidence evidence = open ? batch.evidence(id, trial) : Evidence.NONE;
                if (open && (evidence.response() != null || (eval.target().isLive() && !regrade))) {
                    Case testCase = batch.testCase(id)
                            .orElseThrow(() -> new InvalidInputException("suite '" + suite.name()
                                    + "' keeps only grades, so its cases must stay in the same order to be resumed"));
                    work.put(
                            place,
                            new PendingTrial(
                                    suite,
                                    lot.number(),
                                    result.label(),
                                    testCase,
                                    caseGraders(suite, testCase),
                                    regrade ? batch.explained(id, trial) : trial,
                                    evidence));
                }
                place++;
            }
        }
        return work;
    }

    private static CaseGraders caseGraders(LoadedSuite suite, Case testCase) {
        Problems problems = new Problems();
        Optional<CaseGraders> caseGraders = suite.graders().of(testCase, problems);
        problems.check();
        return caseGraders.orElseThrow();
    }
}
