package io.trialgate.store;

import com.google.common.base.Strings;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one run.
 *
 * <p>Cases are cut into numbered batches, and every row belongs to its case's batch, so a run is read a batch at a time.
 * Segment 0 gives every planned trial a row: its grade where grading calls nothing, and otherwise {@code not_run}. Each
 * later segment (the first execution, then each resume) adds {@link LooseRows} that supersede earlier ones. So at any moment, even
 * after a crash, every planned trial has exactly one status.
 */
public final class RunFolder {
    static final String RECORD = "run.json";
    static final String TARGET_CHANGE = "target-change.json";
    static final String LATER_NOTES = "later-notes.json";
    static final String ROWS = "rows";
    static final String STOPS = "stops";
    static final String SEGMENTS = "sittings";
    static final String CASES = ".cases.jsonl";
    static final String TRIALS = ".trials.jsonl";
    static final String EVIDENCE = ".evidence.jsonl";
    static final String START = ".start.json";
    static final String SEAL = ".seal.json";
    static final String RESULT = ".result.json";
    static final String GATE = "gate";
    static final String EARLY = "early";

    private final String id;
    private final SealedBlobs blobs;

    /** Text that must not be stored, held in memory while this process runs the trials. */
    private final Map<String, byte[]> transientText = new ConcurrentHashMap<>();

    /** The attachments that this process has from the cases' own source, by digest, until it has finished the run. */
    private final Map<String, Attachment> attachments = new ConcurrentHashMap<>();

    /** Those of the stored cases. They are stored with the run's record, so that an eval which is refused leaves none behind. */
    private final Set<Attachment> attachmentsToStore = ConcurrentHashMap.newKeySet();

    RunFolder(String id, SealedBlobs blobs) {
        this.id = id;
        this.blobs = blobs;
    }

    /** One write of rows: within a batch, a later one supersedes an earlier. */
    public record Part(int batch, int segment, long sequence) {
        public static Part first(int batch) {
            return new Part(batch, 0, 0);
        }

        /** -1 if it is not the name of a part. */
        static int batchOf(String name) {
            return name.matches(".*/\\d{1,9}-.*")
                    ? Integer.parseInt(name.substring(name.lastIndexOf('/') + 1, name.indexOf('-')))
                    : -1;
        }

        /** -1 if it is not the name of a part. */
        static int segmentIfAny(String name) {
            return name.matches(".*/\\d+-\\d{1,9}-\\w+\\..*") ? segmentOf(name) : -1;
        }

        static int segmentOf(String name) {
            return Integer.parseInt(name.substring(name.indexOf('-') + 1, name.lastIndexOf('-')));
        }

        String name(String suffix) {
            return nameOf(batch, segment, padded(sequence, 8)) + suffix;
        }

        static String nameOf(int batch, int segment, String rest) {
            return ROWS + "/" + padded(batch, 6) + "-" + padded(segment, 4) + "-" + rest;
        }
    }

    public String id() {
        return id;
    }

    /** Stores a batch's first rows, with their text unless {@code withText} is false. */
    public void putFirst(int batch, RowBuffer rows, boolean withText) {
        if (withText) {
            putText(Part.first(batch), rows, blobs::put);
            attachmentsToStore.addAll(rows.attachments);
        }
        blobs.put(Part.first(batch).name(TRIALS), rows.trials.toBytes());
    }

    /** Stores the rows of trials that have run since, with their evidence unless {@code withText} is false. */
    public void put(Part part, RowBuffer rows, boolean withText) {
        loose().put(part, rows.trials.toBytes(), withText ? rows.evidence.toBytes() : new byte[0]);
    }

    /** Keeps the text of rows in memory, until this process has finished the run. */
    public void holdText(Part part, RowBuffer rows) {
        putText(part, rows, transientText::put);
    }

    /** Notes that the target is no longer the build that the manifest names. The first note stands. */
    public void noteTargetChange(String change) {
        blobs.tryPut(TARGET_CHANGE, Records.bytes(Records.start().put("change", change)));
    }

    /** Stores what a worker or a resume must add to the notes of the run's record. The first such notes stand. */
    public void addNotes(List<String> notes) {
        blobs.tryPut(LATER_NOTES, Records.bytes(Records.start().put("notes", Value.from(notes))));
    }

    /** Stores the run's record, after which the run exists. */
    public StoredRun commit(RunRecord record) {
        AttachmentFolder stored = new AttachmentFolder(blobs.store());
        stored.addAll(attachmentsToStore);
        blobs.commit();
        blobs.put(RECORD, Records.bytes(record.toValue()));
        // A purge may have taken them for unused until now.
        stored.addAll(attachmentsToStore);
        new BuildIndex(blobs.store()).add(record);
        return new StoredRun(this, record);
    }

    /** Removes a run that was not committed. */
    public void discard() {
        blobs.discard();
    }

    /** Claims the next segment's number. */
    public int beginSegment(Instant start, Value context) {
        byte[] claim = Records.bytes(claim(start, context));
        int segment = 1;
        while (!blobs.tryPut(segmentName(segment, START), claim)) {
            segment++;
        }
        return segment;
    }

    /** Claims this number for a segment that runs no trials. {@code early} is true if the run has not ended. */
    void beginGate(int segment, Instant start, Value context, boolean early) {
        blobs.put(
                segmentName(segment, START),
                Records.bytes(claim(start, context).put(GATE, true).put(EARLY, early)));
    }

    /** Seals a segment and returns the stored seal. If several workers seal it, the first seal wins. */
    byte[] seal(int segment, @Nullable String stopped, List<String> reviews) {
        loose().merge();
        NavigableSet<String> names = blobs.list(ROWS);
        names.add(RECORD);
        names.addAll(reviews);
        blobs.list(SEGMENTS).stream().filter(name -> name.endsWith(START)).forEach(names::add);
        if (stopped != null) {
            // The reason may quote a case, so it has a blob of its own that a purge can delete.
            blobs.tryPut(stopName(segment), stopRecord(stopped));
            names.add(stopName(segment));
        }
        blobs.get(TARGET_CHANGE).ifPresent(unused -> names.add(TARGET_CHANGE));
        blobs.get(LATER_NOTES).ifPresent(unused -> names.add(LATER_NOTES));
        byte[] seal = Records.bytes(Records.start().put("blobs", Value.from(blobs.digestsOf(names))));
        return blobs.tryPut(segmentName(segment, SEAL), seal) ? seal : blobs.require(segmentName(segment, SEAL));
    }

    void finish(int segment, RunResult result, List<String> reviews) {
        byte[] seal = seal(segment, result.stopped(), reviews);
        RunResult withoutReason = result.stopped() == null ? result : result.stoppedBecause(RunResult.REASON_PURGED);
        blobs.tryPut(segmentName(segment, RESULT), withoutReason.toBytes(Sha256.of(seal)));
        transientText.clear();
        attachments.clear();
    }

    /** Reads the run; empty if it was never committed, or was pruned. */
    Optional<StoredRun> open() {
        return blobs.get(RECORD)
                .or(() -> isAbsent() ? Optional.empty() : Optional.of(blobs.require(RECORD)))
                .map(bytes -> new StoredRun(this, Records.read(blobs.path(RECORD), bytes, RunRecord::from)));
    }

    /** For a folder with no record. The mark is read first, since a prune deletes it last. */
    private boolean isAbsent() {
        return blobs.get(PrunedRuns.MARK).isPresent() || blobs.list(SEGMENTS).isEmpty();
    }

    LooseRows loose() {
        return new LooseRows(blobs);
    }

    SealedBlobs blobs() {
        return blobs;
    }

    Optional<byte[]> text(String name) {
        return Optional.ofNullable(transientText.get(name)).or(() -> blobs.get(name));
    }

    Attachment.Content attachment(String digest) {
        Attachment own = attachments.get(digest);
        return own != null ? own.content() : new AttachmentFolder(blobs.store()).content(digest);
    }

    private void putText(Part part, RowBuffer rows, BiConsumer<String, byte[]> destination) {
        rows.attachments.forEach(each -> attachments.put(each.sha256(), each));
        if (rows.cases.size() > 0) {
            destination.accept(part.name(CASES), rows.cases.toBytes());
        }
        if (rows.evidence.size() > 0) {
            destination.accept(part.name(EVIDENCE), rows.evidence.toBytes());
        }
    }

    private static Value.Builder claim(Instant start, Value context) {
        return Records.start().put("started", start.toString()).put("context", context);
    }

    static byte[] stopRecord(String why) {
        return Records.bytes(Records.start().put("why", why));
    }

    static String stopName(int segment) {
        return STOPS + "/" + padded(segment, 4) + ".json";
    }

    static String segmentName(int segment, String suffix) {
        return SEGMENTS + "/" + padded(segment, 4) + suffix;
    }

    static String padded(long number, int width) {
        return Strings.padStart(Long.toString(number), width, '0');
    }
}
