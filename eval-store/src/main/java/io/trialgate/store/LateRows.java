package io.trialgate.store;

import io.trialgate.domain.CaseResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Blobs of rows that were written after the seal that closed their segment, by a worker or a former owner that had stalled.
 * They are not damage, and are ignored unless they hold a critical failure.
 */
final class LateRows {
    private final SealedBlobs blobs;
    private final Set<String> names = new HashSet<>();

    LateRows(SealedBlobs blobs, Segments segments) {
        this.blobs = blobs;
        JobFolder.segments(blobs)
                .filter(segment -> segments.has(segment, RunFolder.SEAL))
                .forEach(segment -> addRowsOf(segment, segment));
        segments.takenOver().forEach(this::addRowsOf);
    }

    Set<String> names() {
        return names;
    }

    /** The names of the late blobs that hold a critical failure. */
    Stream<String> critical() {
        return names.stream().filter(name -> name.endsWith(RunFolder.TRIALS) && holdsCriticalFailure(name));
    }

    private void addRowsOf(int segment, int sealedBy) {
        Map<String, String> seal = blobs.readSeal(sealedBy);
        blobs.list(RunFolder.ROWS).stream()
                .filter(name -> !seal.containsKey(name) && RunFolder.Part.segmentIfAny(name) == segment)
                .forEach(names::add);
    }

    private boolean holdsCriticalFailure(String name) {
        List<CaseResult> rows = new ArrayList<>();
        Records.readLines(
                blobs.path(name),
                blobs.require(name),
                row -> rows.add(new CaseResult(TrialRows.readLabel(row), List.of(TrialRows.read(row)))));
        return rows.stream().anyMatch(CaseResult::hasCriticalFailure);
    }
}
