package io.trialgate.runtime.internal.run;

import com.google.common.collect.Iterators;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.Panel;
import io.trialgate.runtime.internal.store.StoredBatch;
import io.trialgate.runtime.internal.store.StoredRun;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The trials of some suites that remain to be run, read from the store a batch at a time. */
final class Backlog {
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
    Iterator<Work> ofStage(int stage) {
        List<Supplier<Iterator<Work>>> batches = new ArrayList<>();
        for (LoadedSuite suite : eval.suites()) {
            run.record().suites().stream()
                    .filter(stored -> suite.stage() == stage && stored.name().equals(suite.name()))
                    .flatMap(stored -> stored.batches().stream())
                    .forEach(number -> batches.add(() -> read(suite, number).iterator()));
        }
        return Iterators.concat(Iterators.transform(batches.iterator(), Supplier::get));
    }

    private List<Work> read(LoadedSuite suite, int number) {
        StoredBatch batch = rows.batch(number);
        List<Work> work = new ArrayList<>();
        boolean regrade = run.record().derivation() != null;
        for (CaseResult result : batch.results()) {
            String id = result.label().id();
            for (Trial trial : result.trials()) {
                boolean open = trial.status().isUnresolved()
                        && trial.status() != Status.PENDING_REVIEW
                        && !run.isPurged(suite.name(), id);
                Evidence evidence = open ? batch.evidence(id, trial) : Evidence.NONE;
                if (open && (evidence.response() != null || (eval.target().isLive() && !regrade))) {
                    Case testCase = batch.testCase(id)
                            .orElseThrow(() -> new InvalidInputException("suite '" + suite.name()
                                    + "' keeps only grades, so its cases must stay in the same order to be resumed"));
                    work.add(new Work(
                            suite,
                            number,
                            result.label(),
                            testCase,
                            panel(suite, testCase),
                            regrade ? batch.explained(id, trial) : trial,
                            evidence));
                } else {
                    passedOver.incrementAndGet();
                }
            }
        }
        return work;
    }

    private static Panel panel(LoadedSuite suite, Case testCase) {
        Problems problems = new Problems();
        Optional<Panel> panel = suite.graders().of(testCase, problems);
        problems.check();
        return panel.orElseThrow();
    }
}
