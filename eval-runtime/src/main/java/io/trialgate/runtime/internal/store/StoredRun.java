package io.trialgate.runtime.internal.store;

import io.trialgate.domain.gate.Bench;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;

/** Reads one run. */
public final class StoredRun {
    private final RunFolder folder;
    private final RunRecord record;

    StoredRun(RunFolder folder, RunRecord record) {
        this.folder = folder;
        this.record = record;
    }

    public RunFolder folder() {
        return folder;
    }

    public RunRecord record() {
        return record;
    }

    /** Its judges, with the calibrations that the store has of them now. */
    public Bench bench() {
        return new CalibrationFolder(folder.blobs().store()).bench(record.suites());
    }

    /** The last sitting's result; empty if that sitting is still going, or died. */
    public Optional<RunResult> result() {
        NavigableSet<String> names = folder.blobs().list(RunFolder.SITTINGS);
        if (names.isEmpty()) {
            return Optional.empty();
        }
        String name = names.last().substring(0, names.last().indexOf('.')) + RunFolder.RESULT;
        return folder.blobs()
                .get(name)
                .map(bytes -> Records.read(folder.blobs().path(name), bytes, json -> {
                    RunResult result = RunResult.from(json);
                    String seal = name.replace(RunFolder.RESULT, RunFolder.SEAL);
                    folder.blobs()
                            .expect(Value.object()
                                    .put(seal, Records.text(json, "seal"))
                                    .build());
                    obey(seal);
                    return result;
                }));
    }

    /** The rows as they stand now. Reading one that has changed since it was sealed is refused. */
    public Rows rows() {
        SealedBlobs blobs = folder.blobs();
        blobs.list(RunFolder.SITTINGS).stream()
                .filter(name -> name.endsWith(RunFolder.SEAL))
                .reduce((earlier, later) -> later)
                .ifPresent(this::obey);
        return new Rows(blobs.list(RunFolder.ROWS));
    }

    /** Holds later reads to a seal, and the record too, which had to be read before it. */
    private void obey(String seal) {
        SealedBlobs blobs = folder.blobs();
        blobs.expect(Records.read(blobs.path(seal), blobs.require(seal), json -> json.get("blobs")));
        blobs.require(RunFolder.RECORD);
    }

    /** A run's rows at one moment. */
    public final class Rows {
        private final NavigableSet<String> names;

        private Rows(NavigableSet<String> names) {
            this.names = names;
        }

        public StoredBatch batch(int number) {
            String first = RunFolder.Part.first(number).name("");
            List<String> parts = names
                    .subSet(first, RunFolder.Part.first(number + 1).name(""))
                    .stream()
                    .filter(name -> name.endsWith(RunFolder.TRIALS))
                    .map(name -> name.substring(0, name.length() - RunFolder.TRIALS.length()))
                    .toList();
            if (!parts.contains(first)) {
                throw Records.damaged(folder.blobs().path(first + RunFolder.TRIALS), "is missing");
            }
            return new StoredBatch(folder, parts);
        }
    }
}
