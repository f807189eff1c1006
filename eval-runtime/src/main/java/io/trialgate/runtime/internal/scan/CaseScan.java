package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.JudgePlan;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.results.Pairing;
import io.trialgate.domain.results.Tally;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.store.HoldoutSketch;
import io.trialgate.store.RunFolder;
import io.trialgate.store.RunRecord;
import io.trialgate.support.bulk.OrderedExecutor;
import io.trialgate.support.bulk.SeenIds;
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
import org.jspecify.annotations.Nullable;

/** The one pass over an eval's cases: it checks them, works out the manifest and gives every planned trial its first row. */
public final class CaseScan {
    private static final int MOST_TAGS = 10_000;

    /** What the pass is for, beyond checking and hashing. */
    public enum Purpose {
        /** Nothing more, so the target is not asked who it is. */
        CHECK,
        /** Store every trial as not yet run. */
        PLAN,
        /** Grade recorded trials on the way. */
        GRADE,
        /** Resume a run: read again the text that it did not keep. */
        RECALL
    }

    /** What all batches share. With no folder, nothing is stored. In a regrade, stored evidence stands in for the target. */
    public record Setup(
            LoadedEval eval,
            List<SuitePlan> plans,
            Gate gate,
            Purpose purpose,
            @Nullable RunFolder folder,
            Problems problems,
            @Nullable StandIn standIn,
            @Nullable Pairing pairing) {
        /** With no baseline to pair the cases with on the way. */
        public Setup(
                LoadedEval eval,
                List<SuitePlan> plans,
                Gate gate,
                Purpose purpose,
                @Nullable RunFolder folder,
                Problems problems,
                @Nullable StandIn standIn) {
            this(eval, plans, gate, purpose, folder, problems, standIn, null);
        }
    }

    /** The holdouts are those of which any trial is planned. */
    public record Result(
            Manifest manifest, List<RunRecord.StoredSuite> suites, Tally tally, Map<String, HoldoutSketch> holdouts) {}

    private final Setup setup;
    private final RunSettings settings;
    private final RunListener listener;
    private final Tally tally;
    private final Queue<BatchScan.Buffers> spareBuffers = new ConcurrentLinkedQueue<>();
    private int batches;
    private long cases;

    private CaseScan(Setup setup, RunSettings settings) {
        this.setup = setup;
        this.settings = settings;
        this.listener = settings.listener();
        this.tally = setup.gate().tally();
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
        ManifestParts manifest = new ManifestParts(
                setup.eval(), setup.standIn() == null ? null : setup.standIn().manifest());
        List<RunRecord.StoredSuite> stored = new ArrayList<>();
        Map<String, HoldoutSketch> holdouts = new HashMap<>();
        for (int i = 0; i < setup.plans().size(); i++) {
            LoadedSuite suite = setup.eval().suites().get(i);
            ScanResult census = census(suite, i);
            manifest.add(suite, census);
            if (suite.kind() == SuiteKind.HOLDOUT && census.plannedTrials > 0) {
                holdouts.put(suite.name(), census.inputs);
            }
            stored.add(new RunRecord.StoredSuite(
                    setup.plans().get(i),
                    suite.keepsText(),
                    List.copyOf(census.storedBatches),
                    census.plannedTrials,
                    census.judges()));
        }
        checkRules(RunRecord.judges(stored));
        setup.problems().check();
        setup.problems().warnings().forEach(listener::warned);
        return new Result(manifest.build(setup.purpose() != Purpose.CHECK), stored, tally, holdouts);
    }

    private ScanResult census(LoadedSuite suite, int place) throws InterruptedException {
        Problems problems = setup.problems();
        ScanResult census = new ScanResult();
        SeenIds seen = new SeenIds();
        problems.withholdQuotes(suite.kind() == SuiteKind.HOLDOUT);
        try (CaseSource.Cursor cursor = suite.source().open(problems);
                OrderedExecutor<BatchScan.Result> pipeline =
                        new OrderedExecutor<>(settings.executor(), batch -> absorb(batch, suite, census, seen))) {
            for (CaseSource.Batch batch = cursor.next(); batch != null && !problems.isFull(); batch = cursor.next()) {
                if (settings.cancelled().getAsBoolean()) {
                    throw new CancellationException("cancelled");
                }
                pipeline.submit(job(suite, setup.plans().get(place).extent(), batches++, batch));
                listener.progressed(new RunListener.Progress(
                        setup.purpose() == Purpose.GRADE || setup.standIn() != null ? "grading" : "checking cases",
                        cases,
                        (place + cursor.progress()) / setup.plans().size()));
            }
            pipeline.finish();
            if (!problems.isFull()) {
                cursor.finish();
            }
        } catch (InvalidInputException refusal) {
            problems.addAll(refusal);
        }
        problems.withholdQuotes(false);
        checkWhole(suite, census);
        return census;
    }

    private void checkWhole(LoadedSuite suite, ScanResult census) {
        Problems problems = setup.problems();
        if (census.trialCounts.cardinality() > 1) {
            int most = census.trialCounts.length() - 1;
            problems.warn(
                    suite.location(),
                    "the cases of suite '" + suite.name() + "' have from " + census.trialCounts.nextSetBit(0) + " to "
                            + most + " recorded trials; if each should have " + most + ", say 'trials: " + most
                            + "' and the missing ones count as not run");
        }
        if (census.withCanary > 0) {
            problems.warn(
                    suite.location(),
                    "suite '" + suite.name() + "' has " + Words.count(census.withCanary, "case")
                            + " with a holdout's canary, now treated as restricted; look for what was copied from the holdout");
        }
        if (census.criticalLeftOut > 0) {
            problems.warn(
                    suite.location(),
                    "holdout suite '" + suite.name() + "' has " + Words.count(census.criticalLeftOut, "critical case")
                            + ", which only --holdout runs");
        }
        if (census.active == 0 && !problems.any()) {
            problems.add(
                    suite.location(),
                    "suite '" + suite.name() + "' has no cases"
                            + (census.cases.size() > 0 ? " that are not retired" : "") + ", so it would check nothing");
        }
    }

    private Callable<BatchScan.Result> job(
            LoadedSuite suite, SuitePlan.Extent extent, int number, CaseSource.Batch batch) {
        return () -> {
            BatchScan.Buffers buffers = Objects.requireNonNullElseGet(
                    spareBuffers.poll(), () -> new BatchScan.Buffers(setup.purpose() == Purpose.GRADE));
            BatchScan.Result result = new BatchScan(setup, suite, extent, buffers).run(number, batch);
            spareBuffers.add(buffers);
            return result;
        };
    }

    private void absorb(BatchScan.Result batch, LoadedSuite suite, ScanResult census, SeenIds seen) {
        for (BatchScan.Id id : batch.ids()) {
            int earlier = seen.add(id.hash(), id.location().line());
            if (earlier != SeenIds.NEW) {
                setup.problems()
                        .add(
                                id.location(),
                                "the id " + Words.quote(id.text()) + " is used twice in suite '" + suite.name() + "'"
                                        + (earlier > 0 ? ", first on line " + earlier : "") + "; "
                                        + cureForRepeat(id.text()));
            }
        }
        census.add(batch.census());
        if (census.tags.size() > MOST_TAGS) {
            throw new InvalidInputException(
                    suite.location(),
                    "suite '" + suite.name() + "' has more than " + Words.number(MOST_TAGS)
                            + " different tags; put what is unique to a case in its metadata");
        }
        tally.merge(batch.tally());
        if (setup.pairing() != null && !setup.problems().any()) {
            batch.pairs().forEach(step -> step.accept(setup.pairing()));
        }
        cases += batch.ids().size();
    }

    private String cureForRepeat(String id) {
        String cure = Case.looksDerived(id)
                ? "a case with no id gets one from its input, so give cases that share an input their own ids"
                : "give each case its own";
        return setup.eval().target().recording() == null
                ? cure
                : cure + ", or name the column that numbers a case's trials in target.trial";
    }

    private void checkRules(Map<String, List<JudgePlan>> judges) {
        // With cases left out for their problems, a rule could seem to name what is not there.
        boolean allCasesKnown = !setup.problems().any();
        for (Gate.Flaw flaw : setup.eval().whole() ? setup.gate().flaws(tally, judges) : List.<Gate.Flaw>of()) {
            Location location = setup.eval().rules().get(flaw.rule()).location();
            if (flaw.fatal() && (allCasesKnown || flaw.message().startsWith("unknown suite"))) {
                setup.problems().add(location, flaw.message());
            } else if (!flaw.fatal()) {
                setup.problems().warn(location, flaw.message());
            }
        }
    }
}
