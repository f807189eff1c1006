package io.trialgate.store;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks every blob of a run against every seal, and that no row has been slipped in. */
final class IntegrityCheck {
    private IntegrityCheck() {}

    static void require(StoredRun run) {
        SealedBlobs blobs = run.folder().blobs();
        // Listed first, so that a segment that is still going cannot seem to have rows that its seal lacks.
        Set<String> rows = blobs.list(RunFolder.ROWS);
        // One loose blob stands for all of its segment, since none of them is sealed.
        run.folder()
                .loose()
                .names()
                .collect(Collectors.toMap(RunFolder.Part::segmentOf, name -> name, (first, later) -> first))
                .values()
                .forEach(rows::add);
        Segments segments = new Segments(blobs);
        Map<String, String> checked = new HashMap<>();
        Set<Integer> sealed = new HashSet<>();
        for (int segment = 0; segment < segments.next(); segment++) {
            run.resultOf(segment);
            if (segment > 0) {
                blobs.require(RunFolder.segmentName(segment, RunFolder.START));
            }
            if (segments.has(segment, RunFolder.SEAL)) {
                sealed.add(segment);
                Map<String, String> seal = blobs.readSeal(segment);
                blobs.expect(seal);
                seal.forEach((name, digest) -> {
                    if (!digest.equals(checked.put(name, digest))) {

                        blobs.verify(name);
                    }
                });
            }
        }
        for (String name : blobs.currentPurges().replacements().keySet()) {
            blobs.verify(name);
            blobs.requireGoneOrUnchanged(name);
        }
        rows.removeIf(new LateRows(blobs, segments)::isLate);
        for (String row : rows) {
            int segment = RunFolder.Part.segmentIfAny(row);
            boolean open = segment == 0
                    ? sealed.isEmpty()
                    : segment > 0 && segment < segments.next() && !sealed.contains(segment);
            if (!open
                    && !checked.containsKey(row)
                    && blobs.store().get(blobs.path(row)).isPresent()) {
                throw Records.damaged(blobs.path(row), "was added after the run was sealed");
            }
        }
    }
}
