package io.trialgate.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Bytes;
import io.trialgate.domain.value.Sha256;
import io.trialgate.ports.Store;
import io.trialgate.support.bulk.ReadAhead;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows that were stored as their trials finished, a blob for each write, until they are merged into a few large blobs.
 *
 * <p>Each row states its part, so it means the same in any blob, and one that is stored twice counts once. A loose blob is deleted only
 * once a merged one holds it, so merging may be killed at any moment. Seals and purges merge first, and so never name a loose blob.
 * Each batch has a folder, so that no listing grows with the run.
 */
record LooseRows(SealedBlobs blobs) {
    static final String FOLDER = "loose";
    /** The field of a row that holds the sequence number of its part. */
    static final String PART = "part";

    private static final int MERGED_BYTES = 2 << 20;

    private static final byte[] EMPTY_LINE = {'\n', '\n'};

    /** The lines of one blob, where an empty line stands between the two kinds. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Content(byte[] trials, byte[] evidence) {}

    static String nameOf(RunFolder.Part part) {
        return folderOf(part.batch()) + part.name(".jsonl").substring(RunFolder.ROWS.length());
    }

    /** A write that failed is tried again, and may find that it had taken effect. */
    void put(RunFolder.Part part, byte[] trials, byte[] evidence) {
        byte[] start = ("{\"" + PART + "\":" + part.sequence() + ",").getBytes(US_ASCII);
        ByteBuffer content = ByteBuffer.allocate(
                trials.length + 1 + evidence.length + (start.length - 1) * (countLines(trials) + countLines(evidence)));
        writeLines(content, start, trials);
        content.put((byte) '\n');
        writeLines(content, start, evidence);
        blobs.putUnsealed(nameOf(part), content.array());
    }

    /** The batches that have loose blobs. */
    List<Integer> batches() {
        return blobs.store().list(blobs.path(FOLDER)).stream()
                .filter(name -> name.matches("\\d{6,9}"))
                .map(Integer::valueOf)
                .toList();
    }

    /** A batch's loose blobs, in the order of their parts. */
    List<String> names(int batch) {
        return blobs.store().list(blobs.path(folderOf(batch))).stream()
                .map(name -> folderOf(batch) + "/" + name)
                .filter(name -> RunFolder.Part.segmentIfAny(name) > 0)
                .toList();
    }

    Stream<String> names() {
        return batches().stream().flatMap(batch -> names(batch).stream());
    }

    /** Changes when a blob is added or merged. */
    static String version(List<String> names) {
        return Sha256.of(String.join(" ", names).getBytes(US_ASCII));
    }

    /** Empty if it has been merged since it was listed. */
    Optional<Content> read(String name) {
        return blobs.store().get(blobs.path(name)).map(content -> {
            // A power cut can leave a recent file empty, which loses its trials and no others.
            if (content.length == 0) {
                return new Content(content, content);
            }
            int end = Bytes.indexOf(content, EMPTY_LINE);
            if (end < 0 || content[content.length - 1] != '\n') {
                throw Records.damaged(blobs.path(name), "is cut short");
            }
            return new Content(Arrays.copyOf(content, end + 1), Arrays.copyOfRange(content, end + 2, content.length));
        });
    }

    /** Merges all that is loose now. Processes take turns, or one could add a blob to a run that the other has just sealed. */
    void merge() {
        if (!batches().isEmpty()) {
            try (Store.Lock unusedLock = Locks.await(blobs.store(), "merging-" + blobs.folderName())) {
                var unused = Iterables.size(ReadAhead.of(batches(), this::merge));
            }
        }
    }

    private int merge(int batch) {
        List<String> names = names(batch);
        for (int next = 0; next < names.size(); ) {
            next += mergeFirstOf(batch, names.subList(next, names.size()));
        }
        return batch;
    }

    /** Makes one pair of merged blobs, of one segment, and returns how many loose ones it took. */
    private int mergeFirstOf(int batch, List<String> names) {
        int segment = RunFolder.Part.segmentOf(names.get(0));
        ByteArrayOutputStream trials = new ByteArrayOutputStream();
        List<byte[]> evidence = new ArrayList<>();
        int taken = 0;
        for (long size = 0;
                taken < names.size() && size < MERGED_BYTES && RunFolder.Part.segmentOf(names.get(taken)) == segment;
                taken++) {
            Content content = read(names.get(taken)).orElse(new Content(new byte[0], new byte[0]));
            trials.writeBytes(content.trials);
            evidence.add(content.evidence);
            size += content.trials.length + content.evidence.length;
        }
        // The rows state their parts, so an equal name means equal content, as when a killed merge is made again.
        String name = RunFolder.Part.nameOf(
                batch, segment, "m" + Sha256.of(trials.toByteArray()).substring(0, 16));
        putUnlessEmpty(name + RunFolder.EVIDENCE, Bytes.concat(evidence.toArray(byte[][]::new)));
        putUnlessEmpty(name + RunFolder.TRIALS, trials.toByteArray());
        names.subList(0, taken).forEach(loose -> blobs.store().delete(blobs.path(loose)));
        return taken;
    }

    private void putUnlessEmpty(String name, byte[] content) {
        if (content.length > 0) {
            blobs.put(name, content);
        }
    }

    private static String folderOf(int batch) {
        return FOLDER + "/" + RunFolder.padded(batch, 6);
    }

    private static int countLines(byte[] lines) {
        int count = 0;
        for (byte each : lines) {
            count += each == '\n' ? 1 : 0;
        }
        return count;
    }

    /** Writes each line with {@code start} in place of its opening brace. */
    private static void writeLines(ByteBuffer out, byte[] start, byte[] lines) {
        for (int from = 0, end = 0; end < lines.length; end++) {
            if (lines[end] == '\n') {
                out.put(start).put(lines, from + 1, end - from);
                from = end + 1;
            }
        }
    }
}
