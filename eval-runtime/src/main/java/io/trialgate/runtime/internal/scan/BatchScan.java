package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.results.CaseScore;
import io.trialgate.domain.results.Pairing;
import io.trialgate.domain.results.Tally;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.CaseRows;
import io.trialgate.store.EvidenceRows;
import io.trialgate.store.RunFolder;
import io.trialgate.store.TrialRows;
import io.trialgate.support.bulk.SeenIds;
import io.trialgate.support.grading.GradingInput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Takes one batch of cases through checking, hashing, planning or grading, and storing. For one thread. */
final class BatchScan {

    private final CaseScan.Setup setup;
    private final LoadedSuite suite;
    private final SuitePlan.Extent extent;
    private final Buffers buffers;
    private final boolean grades;
    private boolean ungradedSeen;
    private final ScanResult census = new ScanResult();
    private final Tally tally;
    private final List<Id> ids = new ArrayList<>();
    private final List<Consumer<Pairing>> pairs = new ArrayList<>();

    record Id(String text, long hash, Location location) {}

    /** The pairing is for one thread, so the steps that add to it are handed over. */
    record Result(ScanResult census, Tally tally, List<Id> ids, List<Consumer<Pairing>> pairs) {}

    /** A batch's rows. They are large, so batches hand them on. */
    static final class Buffers {
        final JsonWriter cases;
        final JsonWriter evidence;
        final JsonWriter trials = JsonWriter.asGiven();
        final JsonWriter scratch = JsonWriter.canonical();

        /** Rows that trials will be run from keep their key order and decimals; others are stored as they are hashed. */
        Buffers(boolean canonical) {
            cases = canonical ? JsonWriter.canonical() : JsonWriter.asGiven();
            evidence = canonical ? JsonWriter.canonical() : JsonWriter.asGiven();
        }
    }

    BatchScan(CaseScan.Setup setup, LoadedSuite suite, SuitePlan.Extent extent, Buffers buffers) {
        this.setup = setup;
        this.suite = suite;
        this.extent = extent;
        this.buffers = buffers;
        this.grades = setup.purpose() == CaseScan.Purpose.GRADE;
        this.tally = setup.gate().tally();
    }

    Result run(int number, CaseSource.Batch batch) throws InterruptedException {
        buffers.cases.clear();
        buffers.evidence.clear();
        buffers.trials.clear();
        for (CaseSource.Entry entry : batch.decode()) {
            survey(entry);
        }
        if (buffers.trials.size() > 0 && !setup.problems().any()) {
            store(number);
        }
        return new Result(census, tally, ids, pairs);
    }

    private void survey(CaseSource.Entry entry) throws InterruptedException {
        Case testCase = entry.testCase();
        boolean critical = testCase.critical() || suite.kind() == SuiteKind.CRITICAL;
        boolean taken = extent == SuitePlan.Extent.WHOLE || (critical && extent == SuitePlan.Extent.CRITICAL_CASES);
        boolean retired = testCase.governance().isRetired();
        ids.add(new Id(testCase.id(), SeenIds.hash(testCase.id()), entry.location()));
        census.tags.addAll(testCase.tags());
        census.active += retired ? 0 : 1;
        census.criticalLeftOut += critical && !taken && !retired ? 1 : 0;

        if (taken && !grades) {
            CaseRows.write(buffers.cases, testCase);
        }
        CaseRows.Fingerprints prints =
                CaseRows.write(taken && grades ? buffers.cases : buffers.scratch.clear(), testCase);
        census.cases.add(prints.whole());
        boolean holdout = suite.kind() == SuiteKind.HOLDOUT;
        if (holdout) {
            census.inputs.add(testCase);
        }
        boolean holdsCanary = !holdout && setup.eval().canaries().areIn(testCase);
        if (retired) {
            tally.retire(suite.name(), testCase.id());
            if (taken) {
                TrialRows.writeRetired(buffers.trials, testCase.id(), holdsCanary);
                pairs.add(pairing -> pairing.retire(suite.name(), testCase.id()));
            }
            return;
        }
        CaseGraders caseGraders = suite.graders().of(testCase, setup.problems()).orElse(null);
        if (caseGraders == null || !isSound(entry, caseGraders)) {
            return;
        }
        census.withCanary += holdsCanary ? 1 : 0;
        CaseLabel label = new CaseLabel(
                testCase.id(),
                content(testCase, prints.test(), caseGraders),
                testCase.tags(),
                critical,
                testCase.governance().isRestricted() || holdsCanary);
        StandIn standIn = setup.standIn();
        Trial[] trials = standIn == null
                ? trials(entry, caseGraders, taken)
                : taken ? regraded(standIn, testCase, caseGraders) : new Trial[0];
        if (taken) {
            for (Trial trial : trials) {
                TrialRows.write(buffers.trials, label, trial);
            }
            CaseResult result = new CaseResult(label, List.of(trials));
            tally.add(suite.name(), result);
            if (setup.pairing() != null) {
                CaseScore score = CaseScore.of(result);
                pairs.add(pairing -> pairing.add(suite.name(), score));
            }
            for (int i = 0; i < caseGraders.judges().size(); i++) {
                census.add(caseGraders.judges().get(i));
            }
            census.plannedTrials += trials.length;
            census.trialCounts.set(trials.length);
        }
    }

    private Trial[] regraded(StandIn standIn, Case testCase, CaseGraders caseGraders) throws InterruptedException {
        List<PendingTrial.Row> rows = standIn.trials(suite, testCase, caseGraders).stream()
                .map(row -> new PendingTrial.Row(
                        setup.eval().canaries().inspect(testCase, row.trial(), row.evidence()), row.evidence()))
                .toList();
        rows.forEach(row -> EvidenceRows.write(buffers.evidence, testCase.id(), row.trial(), row.evidence()));
        return rows.stream().map(PendingTrial.Row::trial).toArray(Trial[]::new);
    }

    private Trial[] trials(CaseSource.Entry entry, CaseGraders caseGraders, boolean taken) throws InterruptedException {
        Trial[] trials =
                new Trial[Math.max(1, Math.max(suite.trials(), entry.recorded().size()))];
        for (int i = 0; i < trials.length; i++) {
            trials[i] = trial(entry, caseGraders, i + 1, taken);
        }
        return trials;
    }

    private Trial trial(CaseSource.Entry entry, CaseGraders caseGraders, int number, boolean taken)
            throws InterruptedException {
        Evidence evidence = number <= entry.recorded().size() ? entry.recorded().get(number - 1) : Evidence.NONE;
        Response response = evidence.response();
        boolean gradesNow = taken && grades && response != null;
        Trial trial = gradesNow && response != null
                ? caseGraders.grade(
                        number,
                        new GradingInput(entry.testCase(), response),
                        setup.eval().loadedTools().review(suite, entry.testCase(), response),
                        setup.eval().target().pricing().effortOf(response))
                : caseGraders.ungraded(number, Status.NOT_RUN, List.of(), Effort.NONE);
        if (response != null) {
            trial = taken ? setup.eval().canaries().inspect(entry.testCase(), trial, evidence) : trial;
            String id = entry.testCase().id();
            census.recorded.add(
                    EvidenceRows.write(gradesNow ? buffers.evidence : buffers.scratch.clear(), id, trial, evidence));
            if (taken && !grades) {
                EvidenceRows.write(buffers.evidence, id, trial, evidence);
            }
        }
        return trial;
    }

    private boolean isSound(CaseSource.Entry entry, CaseGraders caseGraders) {
        Case testCase = entry.testCase();
        List<Evidence> recorded = setup.standIn() == null ? entry.recorded() : List.of();
        if (!caseGraders.decides()) {
            // The cause is usually the suite's, and a line for each case would crowd out other problems.
            boolean first = !ungradedSeen;
            ungradedSeen = true;
            return first
                    && refuse(
                            entry,
                            "has no required grader, so nothing could fail it; add 'graders' to suite '" + suite.name()
                                    + "'");
        } else if (suite.trials() > 0 && recorded.size() > suite.trials()) {
            return refuse(
                    entry,
                    "has " + entry.recorded().size() + " recorded trials, and its suite says trials: "
                            + suite.trials());
        }
        LoadedTools loadedTools = setup.eval().loadedTools();
        if (loadedTools.needsTranscript(suite, testCase)
                && recorded.stream()
                        .map(Evidence::response)
                        .anyMatch(each -> each != null && each.toolCalls() == null)) {
            return refuse(
                    entry, "has no transcript, so its tools and permissions cannot be checked; record its 'messages'");
        } else if (!testCase.setup().permissions().areUnlimited()) {
            loadedTools.checkObservable(testCase.setup().permissions(), entry.location(), setup.problems());
        }
        try {
            loadedTools.identify(testCase.setup());
            if (setup.standIn() == null) {
                setup.eval().target().check(testCase.task());
            }
            return true;
        } catch (IllegalArgumentException e) {
            return refuse(entry, "cannot be run: " + e.getMessage());
        }
    }

    private boolean refuse(CaseSource.Entry entry, String why) {
        setup.problems()
                .add(entry.location(), "case " + Words.quote(entry.testCase().id()) + " " + why);
        return false;
    }

    /** What a baseline's case must share: also what its own graders and its fixture were built from, and metadata that is graded against. */
    private Fingerprint content(Case testCase, Fingerprint test, CaseGraders caseGraders) {
        Value own = caseGraders.ownDescription();
        Value permissions = testCase.setup().permissions().toValue();
        Value id = Value.of(testCase.id());
        Value fixture = setup.eval().loadedTools().identify(testCase.setup());
        if (!own.isMissing() || !permissions.isMissing()) {
            census.ownGraders.add(CaseContent.fingerprint(buffers.scratch, id, own, permissions));
        }
        if (!fixture.isMissing()) {
            census.fixtures.add(CaseContent.fingerprint(buffers.scratch, id, fixture));
        }
        return CaseContent.of(testCase, test, own, caseGraders.readsMetadata(), fixture, buffers.scratch);
    }

    private void store(int number) {
        RunFolder folder = setup.folder();
        boolean recalling = setup.purpose() == CaseScan.Purpose.RECALL;
        if (folder == null || (recalling && suite.keepsText())) {
            return;
        }
        RunFolder.Keeping unkept = grades ? RunFolder.Keeping.DROPPED : RunFolder.Keeping.IN_MEMORY;
        RunFolder.Keeping keeping = suite.keepsText() ? RunFolder.Keeping.STORED : unkept;
        folder.putCases(number, buffers.cases, keeping);
        folder.putEvidence(RunFolder.Part.first(number), buffers.evidence, keeping);
        if (!recalling) {
            folder.putTrials(RunFolder.Part.first(number), buffers.trials);
            census.storedBatches.add(number);
        }
    }
}
