package io.trialgate.store;

import io.trialgate.domain.value.Value;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The blobs of a run that hold text. Only these can be purged. */
enum TextBlobs {
    CASES(RunFolder.ROWS, RunFolder.CASES),
    EVIDENCE(RunFolder.ROWS, RunFolder.EVIDENCE),
    NOTES(ReviewLog.NOTES, ".jsonl"),
    STOPS(RunFolder.STOPS, ".json");

    private final String folder;
    private final String suffix;

    TextBlobs(String folder, String suffix) {
        this.folder = folder;
        this.suffix = suffix;
    }

    static Optional<TextBlobs> of(String name) {
        return Arrays.stream(values())
                .filter(kind -> name.endsWith(kind.suffix) && name.startsWith(kind.folder + "/"))
                .findFirst();
    }

    static NavigableSet<String> in(SealedBlobs blobs) {
        NavigableSet<String> names = new TreeSet<>();
        Arrays.stream(values()).map(kind -> kind.folder).distinct().forEach(each -> names.addAll(blobs.list(each)));
        names.removeIf(name -> of(name).isEmpty());
        return names;
    }

    String caseOf(Value row) {
        return switch (this) {
            case CASES -> Records.text(row.get("case"), "id");
            case EVIDENCE -> EvidenceRows.caseOf(row);
            case NOTES -> Records.text(row, "case");
            case STOPS -> "";
        };
    }

    /** The lines that are not unwanted, byte for byte. */
    static byte[] without(String path, byte[] lines, Predicate<Value> unwanted) {
        ByteArrayOutputStream rest = new ByteArrayOutputStream();
        ByteBuffer unread = ByteBuffer.wrap(lines);
        Records.readLines(path, lines, row -> {
            int start = unread.position();
            int end = start;
            while (lines[end] != '\n') {
                end++;
            }
            unread.position(end + 1);
            if (!unwanted.test(row)) {
                rest.write(lines, start, end + 1 - start);
            }
        });
        return rest.toByteArray();
    }
}
