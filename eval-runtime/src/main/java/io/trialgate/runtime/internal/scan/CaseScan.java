package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Workload;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.JudgePlan;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.trial.TrialContext;
import io.trialgate.store.HoldoutSketch;
import io.trialgate.store.RowBuffer;
import io.trialgate.store.RunRecord;
import io.trialgate.support.bulk.OrderedExecutor;
import io.trialgate.support.bulk.Threads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The one pass over an eval's cases: it checks them, works out the manifest and gives every planned trial its first row. */
public final class CaseScan {
    private static final int MAX_TAGS = 10_000;

    /** What all the batches of a scan share. */
    public record Setup(
            LoadedEval eval,
            List<SuitePlan> plans,
            TrialOrigin origin,
            InitialRowSink firstRows,
            Problems problems,
            CaseProtection protection) {
        /** For a scan that runs and stores nothing. */
        public Setup(
                LoadedEval eval,
                List<SuitePlan> plans,
                TrialOrigin origin,
                InitialRowSink firstRows,
                Problems problems) {
            this(eval, plans, origin, firstRows, problems, CaseProtection.none());
        }
    }

    /**
     * What a scan found.
     *
     * @param totals of the first rows, paired with the baseline; they are final if no trial is open
     * @param holdouts by suite, the cases of holdouts of which any trial is planned
     * @param open how many are left to be run or graded
     * @param trialsWithoutEvidence how many have no evidence and can get none
     * @param judgeRevisions the models whose earlier verdicts stand
     * @param notes what the run's record should say of the suites that have expired
     */
    public record Result(
            Manifest manifest,
            List<RunRecord.StoredSuite> suites,
            Totals totals,
            Map<String, HoldoutSketch> holdouts,
            Workload open,
            long trialsWithoutEvidence,
            List<String> judgeRevisions,
            List<String> notes) {
        public long openTrials() {
            return open.trials();
        }
    }

    private final Setup setup;
    private final RunSettings settings;
    private final RunListener listener;
    private final Gate gate;
    private final Totals totals;

    private final Queue<RowBuffer> spareBuffers = new ConcurrentLinkedQueue<>();

    private int suitesScanned;
    private int batches;
    private long cases;

    private CaseScan(Setup setup, RunSettings settings) {
        this.setup = setup;
        this.settings = settings;
        this.listener = settings.listener();
        this.gate = new Gate(setup.eval().gateRules(), setup.plans());
        this.totals = new Totals(gate, settings.baseline());
    }

    /** Throws {@link InvalidInputException} with every problem that was found, here or before. */
    public static Result of(Setup setup, RunSettings settings) {
        try {
            return new CaseScan(setup, settings).run();
        } catch (InterruptedException e) {
            throw Threads.cancelled();
        }
    }

    private Result run() throws InterruptedException {
        ManifestParts manifest = new ManifestParts(setup.eval(), setup.origin());
        ScanCounts whole = new ScanCounts();
        List<RunRecord.StoredSuite> stored = new ArrayList<>();
        Map<String, HoldoutSketch> holdouts = new HashMap<>();
        // Holdouts come first, so that a copy of one of their cases is known in any other suite.
        Map<Integer, ScanCounts> scannedFirst = new HashMap<>();
        for (int i = 0; i < setup.plans().size(); i++) {
            LoadedSuite suite = setup.eval().suites().get(i);
            if (suite.kind() == SuiteKind.HOLDOUT) {
                scannedFirst.put(i, scanSuite(suite, i));
            }
        }
        for (int i = 0; i < setup.plans().size(); i++) {
            LoadedSuite suite = setup.eval().suites().get(i);
            ScanCounts found = scannedFirst.containsKey(i) ? scannedFirst.get(i) : scanSuite(suite, i);
            manifest.add(suite, found);
            whole.addCounts(found);
            if (!found.inputs.isEmpty()
                    && found.plannedTrials > 0
                    && !setup.protection().isExpired(suite)) {
                holdouts.put(suite.name(), found.inputs);
            }
            stored.add(new RunRecord.StoredSuite(
                    setup.plans().get(i),
                    suite.keepsText(),
                    List.copyOf(found.storedBatches),
                    found.plannedTrials,
                    found.judges(),
                    found.readsBaseline));
        }
        checkRules(RunRecord.judges(stored));
        ConversationChecks.warnOfEval(setup.eval(), whole, setup.problems());
        setup.problems().check();
        setup.protection().rememberHoldouts();
        setup.problems().warnings().forEach(listener::warned);
        return new Result(
                // The manifest has the initial state of the environment, which is opened for it.
                (setup.eval().loadedTools().environment() == null ? TrialContext.NONE : settings.context())
                        .get(manifest::build),
                stored,
                totals,
                holdouts,
                whole.open,
                whole.trialsWithoutEvidence,
                List.copyOf(whole.judgeRevisions),
                setup.protection().notes());
    }

    private ScanCounts scanSuite(LoadedSuite suite, int place) throws InterruptedException {
        Problems problems = setup.problems();
        ScanCounts found = new ScanCounts();
        LongIntMap seen = new LongIntMap();
        problems.withholdQuotes(suite.kind() == SuiteKind.HOLDOUT || SuiteGovernance.isRestricted(suite.about()));
        try (CaseSource.Cursor cursor = suite.source().open(problems);
                OrderedExecutor<BatchScan.Result> pipeline =
                        new OrderedExecutor<>(settings.executor(), batch -> addBatch(batch, suite, found, seen))) {
            for (CaseSource.Batch batch = cursor.next(); batch != null && !problems.isFull(); batch = cursor.next()) {
                if (settings.cancelled().getAsBoolean()) {
                    throw new CancellationException("cancelled");
                }
                for (TrialOrigin.Part part : setup.origin().split(batch)) {
                    pipeline.submit(job(suite, setup.plans().get(place).extent(), batches++, part.cases()));
                    if (part.alone()) {
                        pipeline.finish();
                    }
                }
                listener.progressed(new RunListener.Progress(
                        setup.eval().callsNothing() ? "grading" : "checking cases",
                        cases,
                        (suitesScanned + cursor.progress()) / setup.plans().size()));
            }
            pipeline.finish();
            if (!problems.isFull()) {
                cursor.finish();
            }
        } catch (InvalidInputException refusal) {
            problems.addAll(refusal);
        }
        problems.withholdQuotes(false);
        suitesScanned++;
        SuiteChecks.report(setup.eval(), suite, found, problems);
        ConversationChecks.warnOfSuite(setup.eval(), suite, found, problems);
        setup.protection().report(suite, found, settings, problems);
        return found;
    }

    private Callable<BatchScan.Result> job(
            LoadedSuite suite, SuitePlan.Extent extent, int number, CaseSource.Batch batch) {
        return () -> {
            RowBuffer rows = Objects.requireNonNullElseGet(spareBuffers.poll(), RowBuffer::new);
            BatchScan.Result result = new BatchScan(
                            setup, settings.context(), suite, extent, number, rows, totals.newPart(suite.name()))
                    .run(batch);
            spareBuffers.add(rows);
            return result;
        };
    }

    private void addBatch(BatchScan.Result batch, LoadedSuite suite, ScanCounts found, LongIntMap seen) {
        for (BatchScan.Id id : batch.ids()) {
            int earlier = seen.putIfAbsent(id.hash(), id.location().line());
            if (earlier != LongIntMap.ABSENT) {
                setup.problems()
                        .add(
                                id.location(),
                                "the id " + Words.quote(id.text()) + " is used twice in suite '" + suite.name() + "'"
                                        + (earlier > 0 ? ", first on line " + earlier : "") + "; "
                                        + duplicateIdHint(id.text()));
            }
        }
        found.add(batch.found());
        setup.protection().addHoldout(batch.found().holdoutCases);
        if (found.tags.size() > MAX_TAGS) {
            throw new InvalidInputException(
                    suite.location(),
                    "suite '" + suite.name() + "' has more than " + Words.number(MAX_TAGS)
                            + " different tags; put what is unique to a case in its metadata");
        }
        if (!setup.problems().any()) {
            totals.add(batch.totals());
        }
        cases += batch.ids().size();
    }

    private String duplicateIdHint(String id) {
        String cure = Case.looksDerived(id)
                ? "a case with no id gets one from its input, so give cases that share an input their own ids"
                : "give each case its own";
        return setup.eval().target().recording() == null
                ? cure
                : cure + ", or name the column that numbers a case's trials in target.trial";
    }

    private void checkRules(Map<String, List<JudgePlan>> judges) {

        boolean allCasesKnown = !setup.problems().any();
        List<Gate.Flaw> flaws = new ArrayList<>();
        if (setup.eval().whole()) {
            flaws.addAll(totals.flaws(judges));
            setup.eval()
                    .target()
                    .whyNoFirstToken()
                    .map(gate::flawsWithoutStream)
                    .ifPresent(flaws::addAll);
        }
        for (Gate.Flaw flaw : flaws) {
            Location location = setup.eval().rules().get(flaw.rule()).location();
            if (flaw.severity() == Gate.Severity.WARNING) {
                setup.problems().warn(location, flaw.message());
            } else if (flaw.severity() == Gate.Severity.ERROR || allCasesKnown) {
                setup.problems().add(location, flaw.message());
            }
        }
    }
}
