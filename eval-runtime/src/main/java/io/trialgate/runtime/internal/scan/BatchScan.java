package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.OpenWork;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TrialContext;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.store.CaseRows;
import io.trialgate.store.RowBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and hashes one batch of cases, and gives their trials their first rows. For one thread. */
final class BatchScan {
    private final CaseScan.Setup setup;
    private final TrialContext context;
    private final LoadedEval eval;
    private final LoadedSuite suite;
    private final SuitePlan.Extent extent;
    private final int number;
    private final RowBuffer rows;
    private final CaseValidator validator;
    private final JsonWriter scratch = JsonWriter.canonical();
    private final ScanCounts found = new ScanCounts();
    private final Totals.Part totals;
    private final List<Id> ids = new ArrayList<>();
    private final boolean restrictedSuite;
    private final boolean expired;

    /** The text that open trials need and the store must not have; null until there is any. */
    private @Nullable RowBuffer unstored;

    /** A case's id, to be looked for among those of the other batches. */
    record Id(String text, long hash, Location location) {}

    record Result(ScanCounts found, Totals.Part totals, List<Id> ids) {}

    BatchScan(
            CaseScan.Setup setup,
            TrialContext context,
            LoadedSuite suite,
            SuitePlan.Extent extent,
            int number,
            RowBuffer rows,
            Totals.Part totals) {
        this.setup = setup;
        this.context = context;
        this.eval = setup.eval();
        this.suite = suite;
        this.extent = extent;
        this.number = number;
        this.rows = rows;
        this.validator = new CaseValidator(setup, context, suite);
        this.totals = totals;
        this.restrictedSuite = SuiteGovernance.isRestricted(suite.about());
        this.expired = setup.protection().isExpired(suite);
    }

    Result run(CaseSource.Batch batch) throws InterruptedException {
        rows.clear();
        for (CaseSource.Entry entry : batch.decode()) {
            scan(entry);
        }
        if (!rows.isEmpty() && !setup.problems().any()) {
            setup.firstRows().accept(number, suite, rows, found.open.trials() > 0);
            found.storedBatches.add(number);
            if (unstored != null) {
                setup.firstRows().holdUnstored(number, unstored);
            }
        }
        return new Result(found, totals, ids);
    }

    private void scan(CaseSource.Entry entry) throws InterruptedException {
        Case testCase = entry.testCase();
        boolean critical = testCase.critical() || suite.kind() == SuiteKind.CRITICAL;
        boolean taken = switch (extent) {
            case WHOLE -> true;
            case CRITICAL_CASES -> critical;
            case TRIED -> setup.origin().tries(suite, testCase.id());
            case NOTHING -> false;
        };
        boolean holdout = suite.kind() == SuiteKind.HOLDOUT;
        boolean holdsCanary = !holdout && eval.canaries().occurIn(testCase);
        CaseLabel.Protection protection = protectionOf(testCase, taken);
        boolean stored =
                taken && (protection == CaseLabel.Protection.NONE || protection == CaseLabel.Protection.HOLDOUT);
        CaseRows.Fingerprints prints = stored ? rows.addCase(testCase) : rows.fingerprints(testCase);
        ids.add(new Id(testCase.id(), LongIntMap.keyOf(testCase.id()), entry.location()));
        found.cases.add(prints.whole());
        found.tags.addAll(testCase.tags());
        found.attachments += testCase.task().attachments().size();
        if (holdout) {
            found.inputs.add(testCase);
            if (!testCase.governance().isRetired()) {
                found.holdoutCases.add(testCase);
            }
        }
        if (testCase.governance().isRetired()) {
            totals.retire(testCase.id(), taken);
            if (taken) {
                rows.addRetired(
                        testCase.id(), holdsCanary || restrictedSuite || protection != CaseLabel.Protection.NONE);
            }
            return;
        }
        found.active++;
        found.conversations += testCase.script().isEmpty() ? 0 : 1;
        found.simulated += testCase.script().userInstructions() == null ? 0 : 1;
        found.criticalLeftOut += critical && !taken && setup.origin().decides() ? 1 : 0;
        CaseGraders graders = suite.graders().of(testCase, setup.problems()).orElse(null);
        if (graders == null
                || !validator.isValid(
                        entry, graders, holdout || holdsCanary || protection != CaseLabel.Protection.NONE)) {
            return;
        }
        found.withCanary += holdsCanary ? 1 : 0;
        Fingerprint content = content(testCase, prints.test(), graders);
        if (taken) {
            addTrials(
                    new CaseLabel(
                            testCase.id(),
                            content,
                            CaseRows.cluster(scratch, testCase, prints.test()),
                            testCase.tags(),
                            critical,
                            testCase.governance().isRestricted() || restrictedSuite || holdsCanary,
                            protection),
                    entry,
                    graders);
        } else {
            hashRecorded(entry, graders);
        }
    }

    /** Also counts the case, if it is a holdout's in another kind of suite or was purged. */
    private CaseLabel.Protection protectionOf(Case testCase, boolean taken) {
        if (!taken) {
            return CaseLabel.Protection.NONE;
        } else if (expired) {
            return CaseLabel.Protection.EXPIRED;
        }
        boolean heldOut = setup.protection().isHeldOut(suite, testCase, setup.origin());
        if (heldOut && !testCase.governance().isRetired()) {
            found.heldOut++;
            found.inputs.add(testCase);
        }
        if (setup.protection().knowsPurged()
                && setup.protection()
                        .isPurged(testCase, rows.fingerprints(testCase).test())) {
            found.purged++;
            return CaseLabel.Protection.PURGED;
        }
        return heldOut ? CaseLabel.Protection.HOLDOUT : CaseLabel.Protection.NONE;
    }

    /** Adds a trial's first row. A recorded target's digest covers what it said, whatever is stored of that. */
    private void addRow(CaseLabel label, Trial trial, Evidence given, Evidence storable) {
        if (storable.response() != null && label.keepsText() && storable.redacted() == given.redacted()) {
            found.recorded.add(rows.addAnswered(label, trial, storable));
            return;
        }
        rows.addTrial(label, trial, storable);
        if (given.response() != null && (storable.response() != null || expired)) {
            found.recorded.add(rows.fingerprint(label.id(), trial, given));
            if (!expired) {
                unstored().addEvidence(label.id(), trial, given);
            }
        }
    }

    private RowBuffer unstored() {
        if (unstored == null) {
            unstored = new RowBuffer();
        }
        return unstored;
    }

    private void addTrials(CaseLabel label, CaseSource.Entry entry, CaseGraders graders) throws InterruptedException {
        if (label.protection() == CaseLabel.Protection.PURGED) {
            var unused = unstored().addCase(entry.testCase());
        }
        List<Trial> trials = new ArrayList<>(1);
        for (PendingTrial pending : context.forFixtureOf(entry.testCase())
                .get(() -> setup.origin().trials(suite, number, label, entry, graders))) {
            // An expired trial keeps only the violations that it had in the run which is regraded.
            FinishedTrial row = expired
                    ? TrialGrader.ungraded(
                            pending,
                            Observation.of(
                                    Evidence.NONE,
                                    Status.NOT_RUN,
                                    pending.earlier().violations(),
                                    Effort.NONE))
                    : setup.firstRows().rowOf(pending, setup.origin(), eval, context);
            FinishedTrial storable = row.storable(eval);
            Evidence evidence = storable.evidence();
            Trial trial = storable.trial();
            addRow(label, trial, pending.evidence(), evidence);
            if (trial.status() == Status.NOT_RUN && !expired) {
                boolean open = setup.origin().canObserve(evidence);
                found.open = open ? found.open.plus(OpenWork.ofTrial(eval, entry.testCase(), graders)) : found.open;
                found.openAndPurged += open && !label.keepsText() ? 1 : 0;
                found.trialsWithoutEvidence += open ? 0 : 1;
            }
            found.addJudgeRevisions(evidence.judgeRevisions());
            trials.add(trial);
        }
        totals.add(new CaseResult(label, trials));
        graders.judges().forEach(found::add);
        found.readsBaseline |= graders.readsBaseline();
        found.plannedTrials += trials.size();
        found.trialCounts.set(trials.size());
    }

    /** The outputs of a case that the run leaves out are a part of a recorded target all the same. */
    private void hashRecorded(CaseSource.Entry entry, CaseGraders graders) {
        for (int i = 0; i < entry.recorded().size(); i++) {
            Evidence evidence = entry.recorded().get(i);
            if (evidence.response() != null) {
                found.recorded.add(rows.fingerprint(entry.testCase().id(), graders.notRun(i + 1), evidence));
            }
        }
    }

    /** Returns the case's {@link CaseContent}, and notes for the manifest what its own graders and its fixture were built from. */
    private Fingerprint content(Case testCase, Fingerprint test, CaseGraders graders) {
        Value own = graders.ownDescription();
        Value permissions = testCase.setup().permissions().toValue();
        Value fixture = validator.validateAndHashFixture(testCase);
        if (!own.isMissing() || !permissions.isMissing()) {
            found.ownGraders.add(CaseContent.fingerprint(scratch, Value.of(testCase.id()), own, permissions));
        }
        if (!fixture.isMissing()) {
            found.fixtures.add(CaseContent.fingerprint(scratch, Value.of(testCase.id()), fixture));
        }
        return CaseContent.of(
                testCase,
                test,
                own,
                graders.readsMetadata(),
                graders.readsReference(),
                context.forFixtureOf(testCase).get(() -> eval.fixtureAndUserDigests(testCase)),
                scratch);
    }
}
