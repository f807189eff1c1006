package io.trialgate.store;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Trial;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import java.util.ArrayList;
import java.util.List;

/** The rows of one write to a batch, encoded. It is large, so it can be cleared and used again. Not thread-safe. */
public final class RowBuffer {
    final JsonWriter cases = JsonWriter.asGiven();
    final JsonWriter evidence = JsonWriter.asGiven();
    final JsonWriter trials = JsonWriter.asGiven();
    /** The attachments of the cases that were added. */
    final List<Attachment> attachments = new ArrayList<>();

    private final JsonWriter hashed = JsonWriter.canonical();

    public void clear() {
        cases.clear();
        attachments.clear();
        evidence.clear();
        trials.clear();
    }

    public boolean isEmpty() {
        return trials.size() == 0;
    }

    public CaseRows.Fingerprints addCase(Case testCase) {
        CaseRows.Fingerprints written = CaseRows.write(cases, testCase);
        attachments.addAll(testCase.task().attachments());
        return cases.wroteCanonical() ? written : fingerprints(testCase);
    }

    /** The fingerprints of a case that is not added. */
    public CaseRows.Fingerprints fingerprints(Case testCase) {
        return CaseRows.write(hashed.clear(), testCase);
    }

    public void addRetired(String caseId, boolean restricted) {
        TrialRows.writeRetired(trials, caseId, restricted);
    }

    /** Adds a trial, with its evidence unless its case's text must not be stored. */
    public void addTrial(CaseLabel label, Trial trial, Evidence observed) {
        if (label.keepsText()
                && (!observed.equals(Evidence.NONE) || !trial.violations().isEmpty())) {
            EvidenceRows.write(evidence, label.id(), trial, observed);
        }
        TrialRows.write(trials, label, trial);
    }

    /** Like {@link #addTrial}, for a trial with a response, whose fingerprint it returns. */
    public Fingerprint addAnswered(CaseLabel label, Trial trial, Evidence observed) {
        Fingerprint written = EvidenceRows.write(evidence, label.id(), trial, observed);
        TrialRows.write(trials, label, trial);
        return evidence.wroteCanonical() ? written : fingerprint(label.id(), trial, observed);
    }

    /** Adds only a trial's text, whatever its case's label says. It is for rows that are held in memory. */
    public void addEvidence(String caseId, Trial trial, Evidence observed) {
        EvidenceRows.write(evidence, caseId, trial, observed);
    }

    /** The fingerprint of a response that is not added. */
    public Fingerprint fingerprint(String caseId, Trial trial, Evidence observed) {
        return EvidenceRows.write(hashed.clear(), caseId, trial, observed);
    }
}
