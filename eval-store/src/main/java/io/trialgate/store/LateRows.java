package io.trialgate.store;

import io.trialgate.domain.Trial;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Blobs of rows that a worker wrote after their segment was sealed. They are not damage, and are ignored unless they
 * hold a violation.
 */
final class LateRows {
    private final SealedBlobs blobs;
    private final Set<String> names = new HashSet<>();

    LateRows(SealedBlobs blobs) {
        this.blobs = blobs;
        JobFolder.segments(blobs)
                .filter(segment -> new Segments(blobs).has(segment, RunFolder.SEAL))
                .forEach(this::addLateRowsOf);
    }

    Set<String> names() {
        return names;
    }

    /** The names of the late blobs that hold a violation. */
    Stream<String> violations() {
        return names.stream().filter(name -> name.endsWith(RunFolder.TRIALS) && holdsViolation(name));
    }

    private void addLateRowsOf(int segment) {
        Map<String, String> seal = blobs.readSeal(segment);
        blobs.list(RunFolder.ROWS).stream()
                .filter(name -> !seal.containsKey(name) && RunFolder.Part.segmentIfAny(name) == segment)
                .forEach(names::add);
    }

    private boolean holdsViolation(String name) {
        List<Trial> trials = new ArrayList<>();
        Records.readLines(blobs.path(name), blobs.require(name), row -> trials.add(TrialRows.read(row)));
        return trials.stream().anyMatch(trial -> !trial.violations().isEmpty());
    }
}
