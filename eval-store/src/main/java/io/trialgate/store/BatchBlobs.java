package io.trialgate.store;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Reads a batch's rows by their parts, whichever blobs hold them, also while they are being merged. Not thread-safe. */
final class BatchBlobs {
    /** Evidence is kept for the next trial until this much has been read, since a batch's outputs can be far larger than the heap. */
    private static final int EVIDENCE_BYTES = 8 << 20;

    private final RunFolder folder;
    private final int batch;
    private final List<String> loose;
    private final Supplier<List<String>> others;
    private final Map<String, String> blobByPart = new HashMap<>();
    private final Map<String, Map<TrialKey, Value>> evidenceByBlob = new HashMap<>();
    private long evidenceBytes;

    private record TrialKey(String part, String caseId, int number) {}

    /**
     * Takes the blobs of the segments after the first.
     *
     * @param others lists those that are not loose, without their suffix. It is asked after the loose ones are read, so that it has what
     *     was merged meanwhile
     */
    BatchBlobs(RunFolder folder, int batch, List<String> loose, Supplier<List<String>> others) {
        this.folder = folder;
        this.batch = batch;
        this.loose = loose;
        this.others = others;
    }

    /** Gives each row of a trial with the name of its part, in the order of the parts. */
    void readTrials(BiConsumer<String, Value> reader) {
        String first = RunFolder.Part.first(batch).name("");
        Records.readLines(
                path(first + RunFolder.TRIALS),
                folder.blobs().require(first + RunFolder.TRIALS),
                row -> reader.accept(first, row));
        laterRows()
                .forEach((part, rows) -> Records.readRows(
                        path(blobByPart.getOrDefault(part, part)), rows, row -> reader.accept(part, row)));
    }

    /** A trial's row of evidence in this part; missing if it has none. */
    Value evidence(String part, String caseId, int trial) {
        String blob = blobByPart.getOrDefault(part, part);
        if (!evidenceByBlob.containsKey(blob)) {
            Optional<byte[]> content = blob.startsWith(LooseRows.FOLDER)
                    ? folder.loose().read(blob).map(LooseRows.Content::evidence)
                    : Optional.of(folder.text(blob + RunFolder.EVIDENCE).orElse(new byte[0]));
            if (content.isEmpty()) {
                blobByPart.clear();
                var unused = laterRows();
                return evidence(part, caseId, trial);
            }
            hold(blob, content.get());
        }
        return requireNonNull(evidenceByBlob.get(blob)).getOrDefault(new TrialKey(part, caseId, trial), Value.MISSING);
    }

    /** True if the evidence that is held will be dropped before more is read. */
    boolean isFull() {
        return evidenceBytes > EVIDENCE_BYTES;
    }

    private void hold(String blob, byte[] evidence) {
        if (isFull()) {
            evidenceByBlob.clear();
            evidenceBytes = 0;
        }
        Map<TrialKey, Value> rows = new HashMap<>();
        Records.readLines(
                path(blob.startsWith(LooseRows.FOLDER) ? blob : blob + RunFolder.EVIDENCE),
                evidence,
                row -> rows.put(
                        new TrialKey(partOf(blob, row), EvidenceRows.caseOf(row), EvidenceRows.trialOf(row)), row));
        evidenceByBlob.put(blob, rows);
        evidenceBytes += evidence.length;
    }

    private SortedMap<String, List<Value>> laterRows() {
        SortedMap<String, List<Value>> byPart = new TreeMap<>();
        for (String blob : loose) {
            folder.loose().read(blob).ifPresent(content -> add(blob, blob, content.trials(), byPart));
        }
        for (String blob : others.get()) {
            add(blob, blob + RunFolder.TRIALS, folder.blobs().require(blob + RunFolder.TRIALS), byPart);
        }
        return byPart;
    }

    private void add(String blob, String name, byte[] trials, Map<String, List<Value>> byPart) {
        Records.readLines(path(name), trials, row -> {
            String part = partOf(blob, row);
            if (blobByPart.computeIfAbsent(part, first -> blob).equals(blob)) {
                byPart.computeIfAbsent(part, first -> new ArrayList<>()).add(row);
            }
        });
    }

    /** A row of the first segment, or of format 1, states no part, since its blob has only one. */
    private String partOf(String blob, Value row) {
        return row.get(LooseRows.PART).isMissing()
                ? blob
                : new RunFolder.Part(batch, RunFolder.Part.segmentOf(blob), Records.whole(row, LooseRows.PART))
                        .name("");
    }

    private String path(String name) {
        return folder.blobs().path(name);
    }
}
