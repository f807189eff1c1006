package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Workload;
import io.trialgate.domain.gate.JudgePlan;
import io.trialgate.domain.internal.collect.FingerprintSet;
import io.trialgate.store.CaseKeys;
import io.trialgate.store.HoldoutSketch;
import io.trialgate.store.ModelRevisions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** What was found in a batch of a suite's cases, or in all of them. */
final class ScanCounts {
    private static final int MAX_JUDGES = 200;

    final FingerprintSet cases = new FingerprintSet();
    final FingerprintSet ownGraders = new FingerprintSet();
    final FingerprintSet fixtures = new FingerprintSet();
    final FingerprintSet recorded = new FingerprintSet();
    final Set<String> tags = new HashSet<>();
    final List<Integer> storedBatches = new ArrayList<>();
    private final SortedSet<JudgePlan> judges = new TreeSet<>(Comparator.comparing(JudgePlan::digest)
            .thenComparing(JudgePlan::grader)
            .thenComparing(JudgePlan::required));
    final HoldoutSketch inputs = new HoldoutSketch();
    /** The keys of this batch's holdout cases. {@link #add} does not merge them, since {@link CaseProtection} keeps them. */
    final CaseKeys holdoutCases = new CaseKeys();

    final BitSet trialCounts = new BitSet();
    boolean readsBaseline;
    long active;
    long conversations;
    long simulated;
    long attachments;
    long criticalLeftOut;
    long plannedTrials;
    long withCanary;
    long heldOut;
    long purged;
    long openAndPurged;
    /** The trials that are left to be run or graded after the scan. */
    Workload open = Workload.NONE;

    long trialsWithoutEvidence;
    final Set<String> judgeRevisions = new TreeSet<>();

    void add(ScanCounts other) {
        cases.addAll(other.cases);
        ownGraders.addAll(other.ownGraders);
        fixtures.addAll(other.fixtures);
        recorded.addAll(other.recorded);
        tags.addAll(other.tags);
        other.judges.forEach(this::add);
        storedBatches.addAll(other.storedBatches);
        trialCounts.or(other.trialCounts);
        readsBaseline |= other.readsBaseline;
        active += other.active;
        conversations += other.conversations;
        attachments += other.attachments;
        withCanary += other.withCanary;
        heldOut += other.heldOut;
        purged += other.purged;
        openAndPurged += other.openAndPurged;

        inputs.addAll(other.inputs);
        criticalLeftOut += other.criticalLeftOut;
        plannedTrials += other.plannedTrials;
        addCounts(other);
    }

    /** Adds only what concerns the run as a whole. */
    void addCounts(ScanCounts other) {
        open = open.plus(other.open);
        simulated += other.simulated;
        trialsWithoutEvidence += other.trialsWithoutEvidence;
        addJudgeRevisions(other.judgeRevisions);
    }

    void addJudgeRevisions(Collection<String> revisions) {
        if (!revisions.isEmpty() && judgeRevisions.size() < ModelRevisions.MAX_COUNT) {
            judgeRevisions.addAll(revisions);
        }
    }

    /** Past the limit, as when every case has a rubric of its own, judges stand under their name with no digest. */
    void add(JudgePlan judge) {
        judges.add(judge);
        while (judges.size() > MAX_JUDGES && !judges.last().digest().isEmpty()) {
            JudgePlan last = judges.last();
            judges.remove(last);
            judges.add(new JudgePlan(last.grader(), "", last.required()));
        }
    }

    List<JudgePlan> judges() {
        return List.copyOf(judges);
    }
}
