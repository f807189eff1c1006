package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.CaseSource;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.EvidenceSource;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.StoredEvidence;
import java.util.List;

/** Where a scan finds what each trial starts with: in the eval, or in a run that is regraded. Thread-safe. */
public interface TrialOrigin {
    /** Some cases of a batch. {@code alone} is true if their evidence is so large that no others should be begun until they are done. */
    record Part(CaseSource.Batch cases, boolean alone) {}

    /** Throws an {@link IllegalArgumentException}, which says why, if this case could not be run. */
    void check(LoadedSuite suite, CaseSource.Entry entry);

    /** The batch, cut into smaller ones if the evidence that its trials start with is too large to hold at once. */
    default List<Part> split(CaseSource.Batch batch) {
        return List.of(new Part(batch, false));
    }

    /** All the trials of a case, each with the evidence that it already has. */
    List<PendingTrial> trials(
            LoadedSuite suite, int batch, CaseLabel label, CaseSource.Entry entry, CaseGraders graders);

    /** Is offered a case that was a holdout's, and is no longer. Returns true if the run releases it, on the record. */
    default boolean release(LoadedSuite suite, Case testCase) {
        return false;
    }

    /** True if a try has chosen this case. It is asked only of a suite that is tried. */
    default boolean tries(LoadedSuite suite, String caseId) {
        return false;
    }

    /** False for a try, whose cases need no grader and may leave critical ones out. */
    default boolean decides() {
        return true;
    }

    /** Checks and prices that evidence. */
    StoredEvidence storedEvidence();

    /** As {@link EvidenceSource#canObserve}, for the source that the run will use after the scan. */
    boolean canObserve(Evidence soFar);

    /** False if a suite's trials must wait, even where they have evidence. */
    boolean gradesAtOnce(LoadedSuite suite);

    /** The target's part of the manifest. {@code recorded} has the digests of the outputs that came with the cases. */
    Value describeTarget(Value recorded);

    /** What the manifest says of how the target is called. */
    Value targetHarness();

    /** What the manifest says of how a suite is run. */
    Value suiteHarness(LoadedSuite suite);
}
