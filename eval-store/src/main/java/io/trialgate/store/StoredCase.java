package io.trialgate.store;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a run holds of one case.
 *
 * @param testCase null if its text was not read, was not kept, or was purged
 * @param evidence one for each trial
 */
public record StoredCase(CaseLabel label, @Nullable Case testCase, List<Trial> trials, List<Evidence> evidence) {

    /** How much of a case's text is read. */
    public enum Text {
        NONE,
        CASE,
        /** The evidence and the grades' reasons too. */
        ALL
    }

    public static StoredCase read(StoredBatch batch, CaseResult result, Text text) {
        boolean withEvidence = text == Text.ALL;
        String id = result.label().id();
        List<Trial> trials = new ArrayList<>();
        List<Evidence> evidence = new ArrayList<>();
        for (Trial trial : result.trials()) {
            trials.add(withEvidence ? batch.explained(id, trial) : trial);
            evidence.add(withEvidence ? batch.evidence(id, trial) : Evidence.NONE);
        }
        return new StoredCase(
                result.label(), text == Text.NONE ? null : batch.testCase(id).orElse(null), trials, evidence);
    }

    /** Writes two rows for each trial, and then the case's row if there is one. */
    public void write(JsonWriter out) {
        for (int i = 0; i < trials.size(); i++) {
            TrialRows.write(out, label, trials.get(i));
            EvidenceRows.write(out, label.id(), trials.get(i), evidence.get(i));
        }
        if (testCase != null) {
            CaseRows.write(out, testCase);
        }
    }

    /** Reads what {@link #write} wrote. The case's attachments can be compared, and not read. */
    public static StoredCase from(byte[] written) {
        List<Value> rows = new ArrayList<>();
        Records.readLines("a temporary copy of a run", written, rows::add);
        List<Trial> trials = new ArrayList<>();
        List<Evidence> evidence = new ArrayList<>();
        for (int i = 0; i + 1 < rows.size(); i += 2) {
            trials.add(EvidenceRows.explain(TrialRows.read(rows.get(i)), rows.get(i + 1)));
            evidence.add(EvidenceRows.read(rows.get(i + 1)));
        }
        Case testCase = rows.size() % 2 == 0
                ? null
                : CaseRows.read(rows.get(rows.size() - 1), digest -> () -> {
                    throw new IOException("only its digest was kept");
                });
        return new StoredCase(TrialRows.readLabel(rows.get(0)), testCase, trials, evidence);
    }
}
