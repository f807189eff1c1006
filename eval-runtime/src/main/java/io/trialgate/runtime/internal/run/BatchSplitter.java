package io.trialgate.runtime.internal.run;

import io.trialgate.ports.CaseSource;
import io.trialgate.runtime.internal.records.CaseIndex;
import io.trialgate.runtime.internal.scan.TrialOrigin.Part;
import java.util.ArrayList;
import java.util.List;

/** Cuts a batch of cases by the size of their stored evidence, which a regrade holds in memory. */
record BatchSplitter(CaseIndex index) {
    private static final int BATCH_BYTES = 4 << 20;
    private static final int BATCH_CASES = 1000;

    /** Small cases are left for the scan's threads to decode. */
    List<Part> split(CaseSource.Batch batch) {
        if (index.largest() <= BATCH_BYTES / BATCH_CASES) {
            return List.of(new Part(batch, false));
        }
        List<CaseSource.Entry> entries = batch.decode();
        List<Part> parts = new ArrayList<>();
        long bytes = 0;
        for (int from = 0, end = 1; end <= entries.size(); end++) {
            bytes += index.bytesOf(entries.get(end - 1).testCase().id());
            if (bytes >= BATCH_BYTES || end == entries.size()) {
                List<CaseSource.Entry> part = entries.subList(from, end);
                parts.add(new Part(() -> part, bytes > 2 * BATCH_BYTES));
                from = end;
                bytes = 0;
            }
        }
        return parts;
    }
}
