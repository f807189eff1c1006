package io.trialgate.runtime.internal.store;

import io.trialgate.domain.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checks every blob of a run against every seal, and that no row has been slipped in. */
final class Integrity {
    private Integrity() {}

    static void require(StoredRun run) {
        SealedBlobs blobs = run.folder().blobs();
        // Listed first, so that a sitting that is still going cannot seem to have rows that its seal lacks.
        Set<String> rows = blobs.list(RunFolder.ROWS);
        Sittings sittings = new Sittings(blobs);
        Map<String, Value> checked = new HashMap<>();
        Set<Integer> sealed = new HashSet<>();
        for (int sitting = 0; sitting < sittings.next(); sitting++) {
            run.resultOf(sitting);
            if (sitting > 0) {
                blobs.require(RunFolder.sittingName(sitting, RunFolder.START));
            }
            if (sittings.has(sitting, RunFolder.SEAL)) {
                sealed.add(sitting);
                Value seal = blobs.readSeal(sitting);
                blobs.expect(seal);
                seal.fields().forEach((name, digest) -> {
                    if (!digest.equals(checked.put(name, digest))) {
                        // It is sealed, so it can be absent only by a purge.
                        var unused = blobs.get(name);
                    }
                });
            }
        }
        for (String name : blobs.currentPurges().replacements().keySet()) {
            var unused = blobs.get(name);
            blobs.requireGoneOrUnchanged(name);
        }
        rows.removeAll(new LateRows(blobs).names());
        for (String row : rows) {
            int sitting = RunFolder.Part.sittingIfAny(row);
            boolean open = sitting == 0
                    ? sealed.isEmpty()
                    : sitting > 0 && sitting < sittings.next() && !sealed.contains(sitting);
            if (!open && !checked.containsKey(row)) {
                throw Records.damaged(blobs.path(row), "was added after the run was sealed");
            }
        }
    }
}
