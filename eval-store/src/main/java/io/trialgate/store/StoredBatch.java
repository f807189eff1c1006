package io.trialgate.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One batch of a run: the latest row of each of its trials and, when asked for, their text. Not thread-safe. */
public final class StoredBatch {
    private final RunFolder folder;
    private final String firstPart;
    private final ReviewedGrades reviews;
    private final Map<String, CaseTrials> trialsByCase = new LinkedHashMap<>();
    private final List<String> retired = new ArrayList<>();
    private final Set<String> restricted = new HashSet<>();
    private final Set<String> heldOut = new HashSet<>();
    private final BatchBlobs blobs;
    private @Nullable Map<String, Case> cases;

    /** A case's trials, and the part that each was last written in. */
    private record CaseTrials(CaseLabel label, List<Trial> trials, List<String> parts) {}

    StoredBatch(RunFolder folder, int number, BatchBlobs blobs, ReviewedGrades reviews) {
        this.reviews = reviews;
        this.folder = folder;
        this.blobs = blobs;
        this.firstPart = RunFolder.Part.first(number).name("");
        blobs.readTrials(this::accept);
        if (!reviews.isEmpty()) {
            trialsByCase.forEach(
                    (id, ofCase) -> ofCase.trials.replaceAll(trial -> reviews.resolve(row(id, trial), id, trial)));
        }
    }

    /** The cases that were planned, in the order of their source. */
    public List<CaseResult> results() {
        return trialsByCase.values().stream()
                .map(ofCase -> new CaseResult(ofCase.label, ofCase.trials))
                .toList();
    }

    public CaseResult result(String id) {
        CaseTrials ofCase = requireNonNull(trialsByCase.get(id));
        return new CaseResult(ofCase.label, ofCase.trials);
    }

    /** Empty for a retired case. */
    Optional<CaseLabel> label(String id) {
        return Optional.ofNullable(trialsByCase.get(id)).map(CaseTrials::label);
    }

    public List<String> retired() {
        return Collections.unmodifiableList(retired);
    }

    /** The ids of the batch's cases, including retired ones. */
    Stream<String> ids() {
        return Stream.concat(trialsByCase.keySet().stream(), retired.stream());
    }

    public boolean isPurged(String suite, String caseId) {
        CaseTrials ofCase = trialsByCase.get(caseId);
        return (ofCase != null && ofCase.label.protection() == CaseLabel.Protection.PURGED)
                || folder.blobs().purges().cover(suite, caseId);
    }

    /**
     * Holds in memory the text that a batch's open trials need and the store must not have: that of cases which were purged
     * before, and evidence whose secrets were masked.
     */
    public static void holdUnstored(RunFolder folder, int batch, RowBuffer rows) {
        folder.holdText(unstoredPart(batch), rows);
    }

    /** Segment 0 stores one part for each batch, so the name of a second is free. */
    private static RunFolder.Part unstoredPart(int batch) {
        return new RunFolder.Part(batch, 0, 1);
    }

    private String unstoredPart() {
        return unstoredPart(RunFolder.Part.batchOf(firstPart)).name("");
    }

    /** A case; empty if its text was not kept, or was purged. */
    public Optional<Case> testCase(String id) {
        return Optional.ofNullable(cases().get(id));
    }

    /** The cases whose text is stored, including retired ones, in the order of their source. */
    List<Case> testCases() {
        return List.copyOf(cases().values());
    }

    /** The stored cases, without those of a holdout that stand in another kind of suite. */
    List<Case> casesOfNoHoldout() {
        return cases().values().stream()
                .filter(each -> !heldOut.contains(each.id()))
                .toList();
    }

    /** The stored cases, without those that are marked as restricted or that the run treated as restricted. */
    List<Case> unrestrictedCases() {
        return cases().values().stream()
                .filter(each -> !each.governance().isRestricted() && !restricted.contains(each.id()))
                .toList();
    }

    private Map<String, Case> cases() {
        if (cases == null) {
            Map<String, Case> byId = new LinkedHashMap<>();
            Consumer<Value> add = row -> {
                Case read = CaseRows.read(row, folder::attachment);
                byId.put(read.id(), read);
            };
            readText(firstPart + RunFolder.CASES, add);
            if (trialsByCase.values().stream().anyMatch(each -> !each.label.keepsText())) {
                readText(unstoredPart() + RunFolder.CASES, add);
            }
            cases = byId;
        }
        return cases;
    }

    /** True once so much evidence has been read that a caller should hand on what it has before it reads more. */
    public boolean isFull() {
        return blobs.isFull();
    }

    public Evidence evidence(String caseId, Trial trial) {
        return EvidenceRows.read(evidenceRow(caseId, trial));
    }

    /** The trial with its grades' reasons. */
    public Trial explained(String caseId, Trial trial) {
        return reviews.explain(row(caseId, trial), caseId, EvidenceRows.explain(trial, evidenceRow(caseId, trial)));
    }

    /** The segment in which a trial was last written. */
    public int segment(String caseId, Trial trial) {
        return RunFolder.Part.segmentOf(row(caseId, trial));
    }

    /** The part that a trial was last written in. */
    public String row(String caseId, Trial trial) {
        return requireNonNull(trialsByCase.get(caseId)).parts.get(trial.number() - 1);
    }

    private Value evidenceRow(String caseId, Trial trial) {
        Value stored = blobs.evidence(row(caseId, trial), caseId, trial.number());
        boolean incomplete = trial.status().isResumable()
                && (!requireNonNull(trialsByCase.get(caseId)).label.keepsText()
                        || stored.get("notes").get("redacted").isTrue());
        Value held = incomplete ? blobs.evidence(unstoredPart(), caseId, trial.number()) : Value.MISSING;
        return held.isMissing() ? stored : held;
    }

    private void readText(String name, Consumer<Value> reader) {
        folder.text(name).ifPresent(bytes -> Records.readLines(folder.blobs().path(name), bytes, reader));
    }

    private void accept(String part, Value row) {
        String id = Records.text(row, "case");
        if (TrialRows.isRestricted(row)) {
            restricted.add(id);
            if (TrialRows.readProtection(row) == CaseLabel.Protection.HOLDOUT) {
                heldOut.add(id);
            }
        }
        if (TrialRows.isRetired(row)) {
            retired.add(id);
            return;
        }
        Trial trial = TrialRows.read(row);
        if (part.equals(firstPart)) {
            CaseTrials ofCase = trialsByCase.computeIfAbsent(
                    id, unused -> new CaseTrials(TrialRows.readLabel(row), new ArrayList<>(1), new ArrayList<>(1)));
            checkArgument(trial.number() == ofCase.trials.size() + 1, "the trials of case %s are out of order", id);
            ofCase.trials.add(trial);
            ofCase.parts.add(part);
            return;
        }
        CaseTrials ofCase = trialsByCase.get(id);
        int index = trial.number() - 1;
        if (ofCase == null || index < 0 || index >= ofCase.trials.size()) {
            throw new IllegalArgumentException("trial " + trial.number() + " of case " + id + " was never planned");
        }
        // A pass or a failure is final, even if a stalled process and its successor both tried the trial. But no pass
        // hides a critical failure, and a row with violations is written once before its trial ends and once after.
        Status before = ofCase.trials.get(index).status();
        if (before.isUnresolved()
                || !trial.violations().isEmpty()
                || (before == Status.PASSED
                        && ofCase.label.critical()
                        && trial.status().isFailure())) {
            ofCase.trials.set(index, trial);
            ofCase.parts.set(index, part);
        }
    }
}
