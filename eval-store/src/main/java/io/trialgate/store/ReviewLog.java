package io.trialgate.store;

import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.QuestionLabels;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A run's labels. Each numbered blob holds one submission of one reviewer, which counts whole or not at all. Thread-
 * safe.
 */
public final class ReviewLog {
    static final String FOLDER = "reviews";
    static final String NOTES = "notes";
    static final String KIND = "review";

    private final SealedBlobs blobs;
    private final Map<ReviewQuestion, QuestionLabels> labels = new LinkedHashMap<>();
    private final IdentityHashMap<Label, String> notesBlobOf = new IdentityHashMap<>();
    private final Map<String, Map<ReviewQuestion, String>> notesByBlob = new HashMap<>();
    private int length;

    /**
     * A label to store.
     *
     * @param note empty if there is none
     * @param spent null if it is not known
     */
    public record Draft(Label label, String note, @Nullable Duration spent) {}

    private ReviewLog(SealedBlobs blobs) {
        this.blobs = blobs;
    }

    /** A log of the labels in these blobs, for reading only. */
    static ReviewLog of(SealedBlobs blobs, Collection<String> names) {
        ReviewLog log = new ReviewLog(blobs);
        names.forEach(name -> log.read(name, blobs.require(name)));
        return log;
    }

    static ReviewLog whole(SealedBlobs blobs) {
        return of(blobs, names(blobs));
    }

    /** The names that the review blobs should have, so that a gap fails when it is read. */
    static List<String> names(SealedBlobs blobs) {
        return IntStream.rangeClosed(1, blobs.list(FOLDER).size())
                .mapToObj(ReviewLog::name)
                .toList();
    }

    public synchronized QuestionLabels labelsOf(ReviewQuestion question) {
        return labels.getOrDefault(question, QuestionLabels.NONE);
    }

    public synchronized Map<ReviewQuestion, QuestionLabels> all() {
        return new LinkedHashMap<>(labels);
    }

    /** The note of a label from this log; empty if it has none, or it was deleted. */
    public synchronized String note(Label label) {
        String name = notesBlobOf.get(label);
        return name == null
                ? ""
                : notesByBlob.computeIfAbsent(name, this::readNotes).getOrDefault(label.question(), "");
    }

    /** Stores one reviewer's labels, each on a question of its own, and enters them in the chain. */
    public synchronized void append(List<Draft> given, Instant at, Chain chain) {
        PurgeHistory purges = blobs.currentPurges();
        // A sheet or a page from before a purge can bring a note that quotes the case.
        List<Draft> drafts = given.stream()
                .map(draft -> purges.cover(
                                draft.label.question().suite(),
                                draft.label.question().caseId())
                        ? new Draft(draft.label, "", draft.spent)
                        : draft)
                .toList();
        String reviewer = drafts.get(0).label.reviewer();
        // Streamed, since an imported sheet can hold very many labels.
        JsonWriter record = begin(reviewer, at).field("notes", putNotes(drafts));
        record.name("labels").beginList();
        drafts.forEach(draft -> record.value(LabelRows.write(draft.label, draft.spent, !draft.note.isEmpty())));
        submit(record.endList(), at, chain);
    }

    /** Stores that a label no longer counts. The label itself stays stored, as nothing is ever rewritten. */
    public synchronized void withdraw(Label label, Instant at, Chain chain) {
        JsonWriter record = begin(label.reviewer(), at).name("withdrawn").beginList();
        submit(record.value(LabelRows.write(label, null, false)).endList(), at, chain);
    }

    /** Takes in what others have stored since this log was read. */
    public synchronized void catchUp() {
        while (blobs.get(name(length + 1)).isPresent()) {
            read(name(length + 1), blobs.require(name(length + 1)));
        }
    }

    private static JsonWriter begin(String reviewer, Instant at) {
        JsonWriter record = JsonWriter.asGiven().beginObject().name("format").value(Records.FORMAT);
        return record.field("reviewer", reviewer).field("at", at.toString());
    }

    private void submit(JsonWriter record, Instant at, Chain chain) {
        byte[] bytes = record.endObject().newLine().toBytes();
        while (!blobs.tryPut(name(length + 1), bytes)) {
            read(name(length + 1), blobs.require(name(length + 1)));
        }
        read(name(length + 1), bytes);
        appendToChain(chain, at, blobs, name(length));
    }

    static void appendToChain(Chain chain, Instant at, SealedBlobs blobs, String name) {
        Value body = Value.object().put("run", blobs.folderName()).build();
        chain.append(KIND, at, body, Map.of(blobs.path(name), blobs.originalDigest(name)));
    }

    private @Nullable String putNotes(List<Draft> drafts) {
        JsonWriter rows = JsonWriter.asGiven();
        drafts.stream()
                .filter(draft -> !draft.note.isEmpty())
                .forEach(draft -> rows.value(LabelRows.note(draft.label.question(), draft.note))
                        .newLine());
        if (rows.size() == 0) {
            return null;
        }
        String name = NOTES + "/" + UUID.randomUUID() + ".jsonl";
        blobs.unsealed().put(name, rows.toBytes());
        return name;
    }

    private void read(String name, byte[] bytes) {
        Records.read(blobs.path(name), bytes, json -> {
            String reviewer = Records.text(json, "reviewer");
            for (Value row : json.get("labels").items()) {
                Label label = LabelRows.read(row, reviewer);
                labels.put(label.question(), labelsOf(label.question()).with(label));
                if (row.get("noted").isTrue()) {
                    notesBlobOf.put(label, Records.text(json, "notes"));
                }
            }
            for (Value row : json.get("withdrawn").items()) {
                Label label = LabelRows.read(row, reviewer);
                labels.put(label.question(), labelsOf(label.question()).without(label));
            }
            return json;
        });
        length++;
    }

    private Map<ReviewQuestion, String> readNotes(String name) {
        Map<ReviewQuestion, String> notes = new HashMap<>();
        blobs.get(name)
                .ifPresent(bytes -> Records.readLines(
                        blobs.path(name), bytes, row -> notes.put(LabelRows.question(row), Records.text(row, "note"))));
        return notes;
    }

    private static String name(int number) {
        return FOLDER + "/" + RunFolder.padded(number, 8) + ".json";
    }
}
