package io.trialgate.store;

import io.trialgate.domain.CaseResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Knows the blobs of rows that were written after the seal that closed their segment, by a worker or a former owner that had stalled.
 * They are not damage, and are ignored unless they hold a critical failure.
 */
final class LateRows {
    private final SealedBlobs blobs;
    /** For each segment that can have late rows, the blobs of the seal that closed it. */
    private final Map<Integer, Set<String>> sealed = new HashMap<>();

    LateRows(SealedBlobs blobs, Segments segments) {
        this.blobs = blobs;
        JobFolder.segments(blobs)
                .filter(segment -> segments.has(segment, RunFolder.SEAL))
                .forEach(segment -> close(segment, segment));
        segments.takenOver().forEach(this::close);
    }

    boolean isLate(String name) {
        Set<String> inTime = sealed.isEmpty() ? null : sealed.get(RunFolder.Part.segmentIfAny(name));
        return inTime != null && !inTime.contains(name);
    }

    boolean counts(String name) {
        return !isLate(name) || holdsCriticalFailure(name);
    }

    /** The names of the late blobs that hold a critical failure. */
    Stream<String> critical() {
        return sealed.isEmpty()
                ? Stream.empty()
                // The loose ones are read first, so that one which is being merged is found in either place.
                : Stream.concat(
                        critical(new LooseRows(blobs).names()).stream(),
                        critical(blobs.list(RunFolder.ROWS).stream()).stream());
    }

    private List<String> critical(Stream<String> names) {
        return names.filter(name -> isLate(name) && holdsCriticalFailure(name)).toList();
    }

    private void close(int segment, int sealedBy) {
        sealed.put(segment, blobs.readSeal(sealedBy).keySet());
    }

    private boolean holdsCriticalFailure(String name) {
        byte[] trials = name.endsWith(RunFolder.TRIALS)
                ? blobs.require(name)
                : name.startsWith(LooseRows.FOLDER)
                        ? new LooseRows(blobs)
                                .read(name)
                                .map(LooseRows.Content::trials)
                                .orElse(new byte[0])
                        : new byte[0];
        List<CaseResult> rows = new ArrayList<>();
        Records.readLines(
                blobs.path(name),
                trials,
                row -> rows.add(new CaseResult(TrialRows.readLabel(row), List.of(TrialRows.read(row)))));
        return rows.stream().anyMatch(CaseResult::hasCriticalFailure);
    }
}
