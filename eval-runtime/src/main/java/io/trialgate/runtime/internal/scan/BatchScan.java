package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.CaseRows;
import io.trialgate.store.RowBuffer;
import java.util.ArrayList;
import java.util.List;

/** Checks and hashes one batch of cases, and gives their trials their first rows. For one thread. */
final class BatchScan {
    private final CaseScan.Setup setup;
    private final LoadedEval eval;
    private final LoadedSuite suite;
    private final SuitePlan.Extent extent;
    private final int number;
    private final RowBuffer rows;
    private final JsonWriter scratch = JsonWriter.canonical();
    private final ScanResult found = new ScanResult();
    private final Totals.Part totals;
    private final List<Id> ids = new ArrayList<>();
    private boolean lackOfGraderReported;

    /** A case's id, to be looked for among those of the other batches. */
    record Id(String text, long hash, Location location) {}

    record Result(ScanResult found, Totals.Part totals, List<Id> ids) {}

    BatchScan(
            CaseScan.Setup setup,
            LoadedSuite suite,
            SuitePlan.Extent extent,
            int number,
            RowBuffer rows,
            Totals.Part totals) {
        this.setup = setup;
        this.eval = setup.eval();
        this.suite = suite;
        this.extent = extent;
        this.number = number;
        this.rows = rows;
        this.totals = totals;
    }

    Result run(CaseSource.Batch batch) throws InterruptedException {
        rows.clear();
        for (CaseSource.Entry entry : batch.decode()) {
            scan(entry);
        }
        if (!rows.isEmpty() && !setup.problems().any()) {
            setup.firstRows().accept(number, suite, rows, found.openTrials > 0);
            found.storedBatches.add(number);
        }
        return new Result(found, totals, ids);
    }

    private void scan(CaseSource.Entry entry) throws InterruptedException {
        Case testCase = entry.testCase();
        boolean critical = testCase.critical() || suite.kind() == SuiteKind.CRITICAL;
        boolean taken = extent == SuitePlan.Extent.WHOLE || (critical && extent == SuitePlan.Extent.CRITICAL_CASES);
        boolean holdout = suite.kind() == SuiteKind.HOLDOUT;
        boolean holdsCanary = !holdout && eval.canaries().occurIn(testCase);
        CaseRows.Fingerprints prints = taken ? rows.addCase(testCase) : rows.fingerprints(testCase);
        ids.add(new Id(testCase.id(), LongIntMap.keyOf(testCase.id()), entry.location()));
        found.cases.add(prints.whole());
        found.tags.addAll(testCase.tags());
        if (holdout) {
            found.inputs.add(testCase);
        }
        if (testCase.governance().isRetired()) {
            totals.retire(testCase.id(), taken);
            if (taken) {
                rows.addRetired(testCase.id(), holdsCanary);
            }
            return;
        }
        found.active++;
        found.criticalLeftOut += critical && !taken ? 1 : 0;
        CaseGraders graders = suite.graders().of(testCase, setup.problems()).orElse(null);
        if (graders == null || !isValid(entry, graders)) {
            return;
        }
        found.withCanary += holdsCanary ? 1 : 0;
        Fingerprint content = content(testCase, prints.test(), graders);
        if (taken) {
            addTrials(
                    new CaseLabel(
                            testCase.id(),
                            content,
                            testCase.tags(),
                            critical,
                            testCase.governance().isRestricted() || holdsCanary),
                    entry,
                    graders);
        } else {
            hashRecorded(entry, graders);
        }
    }

    private void addTrials(CaseLabel label, CaseSource.Entry entry, CaseGraders graders) throws InterruptedException {
        List<Trial> trials = new ArrayList<>(1);
        for (PendingTrial pending : setup.origin().trials(suite, number, label, entry, graders)) {
            FinishedTrial row = setup.firstRows().rowOf(pending, setup.origin());
            Evidence evidence = row.evidence();
            Trial trial = eval.canaries().inspect(entry.testCase(), row.trial(), evidence);
            if (evidence.response() == null) {
                rows.addTrial(label, trial, evidence);
            } else {
                found.recorded.add(rows.addAnswered(label, trial, evidence));
            }
            if (trial.status() == Status.NOT_RUN) {
                boolean open = setup.origin().canObserve(evidence);
                found.openTrials += open ? 1 : 0;
                found.trialsWithoutEvidence += open ? 0 : 1;
            }
            found.addJudgeRevisions(evidence.judgeRevisions());
            trials.add(trial);
        }
        totals.add(new CaseResult(label, trials));
        graders.judges().forEach(found::add);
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

    private boolean isValid(CaseSource.Entry entry, CaseGraders graders) {
        CaseSetup caseSetup = entry.testCase().setup();
        if (!graders.anyRequired()) {
            // The cause is usually the suite's, and a line for each case would crowd out other problems.
            if (!lackOfGraderReported) {
                refuse(
                        entry,
                        "has no required grader, so nothing could fail it; add 'graders' to suite '" + suite.name()
                                + "'");
            }
            lackOfGraderReported = true;
            return false;
        }
        try {
            setup.origin().check(suite, entry);
            if (!caseSetup.permissions().areUnlimited()) {
                eval.loadedTools().checkObservable(caseSetup.permissions(), entry.location(), setup.problems());
            }
            eval.loadedTools().identify(caseSetup);
            return true;
        } catch (IllegalArgumentException e) {
            refuse(entry, "cannot be run: " + e.getMessage());
            return false;
        }
    }

    private void refuse(CaseSource.Entry entry, String why) {
        setup.problems()
                .add(entry.location(), "case " + Words.quote(entry.testCase().id()) + " " + why);
    }

    /** Returns the case's {@link CaseContent}, and notes for the manifest what its own graders and its fixture were built from. */
    private Fingerprint content(Case testCase, Fingerprint test, CaseGraders graders) {
        Value own = graders.ownDescription();
        Value permissions = testCase.setup().permissions().toValue();
        Value fixture = eval.loadedTools().identify(testCase.setup());
        if (!own.isMissing() || !permissions.isMissing()) {
            found.ownGraders.add(CaseContent.fingerprint(scratch, Value.of(testCase.id()), own, permissions));
        }
        if (!fixture.isMissing()) {
            found.fixtures.add(CaseContent.fingerprint(scratch, Value.of(testCase.id()), fixture));
        }
        return CaseContent.of(testCase, test, own, graders.readsMetadata(), fixture, scratch);
    }
}
