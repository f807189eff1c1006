package io.trialgate.store;

import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The text that one scope takes from one run. */
final class RunPurge {
    private final StoredRun run;
    private final SealedBlobs blobs;
    private final PurgeScope scope;
    private final Set<Integer> batches = new HashSet<>();

    /** Finds the batches that hold the cases to purge. */
    RunPurge(StoredRun run, PurgeScope wanted) {
        this.run = run;
        this.blobs = run.folder().blobs();
        List<String> found = new ArrayList<>();
        RunRows rows = run.rowsAsGraded();
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            if (wanted.suites().contains(suite.name())) {
                List<Integer> matching = suite.batches().stream()
                        .filter(number -> wanted.caseId() == null
                                || rows.batch(number).ids().anyMatch(wanted::coversId))
                        .toList();
                if (batches.addAll(matching)) {
                    found.add(suite.name());
                }
            }
        }
        this.scope = new PurgeScope(List.copyOf(found), wanted.caseId());
    }

    StoredRun run() {
        return run;
    }

    /** The requested scope, without the suites that hold no matching case. */
    PurgeScope scope() {
        return scope;
    }

    /** The blobs that hold text to purge. */
    Set<String> blobNames() {
        Set<String> names =
                new HashSet<>(PurgeWriter.changes(List.of(this), blobs.currentPurges(), (replacement, rows) -> {})
                        .keySet());
        // Loose rows are merged before they are purged, so they count as one blob for each batch.
        run.folder().loose().batches().stream()
                .filter(batches::contains)
                .forEach(batch -> names.add(LooseRows.FOLDER + batch));
        return names;
    }

    /** The names of a regrade's other suites that a case to purge has moved into. */
    List<String> movedTo(StoredRun regrade) {
        Set<String> purgedIds = new HashSet<>();
        List<String> found = new ArrayList<>();
        for (RunRecord.StoredSuite suite : regrade.record().suites()) {
            if (!scope.suites().contains(suite.name())
                    && !casesOf(regrade, suite).equals(casesOf(run, suite))) {
                forEachCase((unused, batch, id) -> purgedIds.add(id));
                idsOf(run, suite.name()).forEach(purgedIds::remove);
                if (idsOf(regrade, suite.name()).anyMatch(purgedIds::contains)) {
                    found.add(suite.name());
                }
            }
        }
        return found;
    }

    private static Value casesOf(StoredRun run, RunRecord.StoredSuite suite) {
        return run.record().manifest().dataset().get("suites").get(suite.name()).get("cases");
    }

    private static Stream<String> idsOf(StoredRun run, String suite) {
        RunRows rows = run.rowsAsGraded();
        return run.record().suites().stream()
                .filter(each -> each.name().equals(suite))
                .flatMap(each -> each.batches().stream())
                .flatMap(number -> rows.batch(number).ids());
    }

    /** Reads the cases of a purge. */
    interface CaseVisitor {
        void visit(String suite, StoredBatch batch, String id);
    }

    void forEachCase(CaseVisitor visitor) {
        RunRows rows = run.rowsAsGraded();
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            suite.batches().stream()
                    .filter(batches::contains)
                    .map(rows::batch)
                    .forEach(batch ->
                            batch.ids().filter(scope::coversId).forEach(id -> visitor.visit(suite.name(), batch, id)));
        }
    }

    /** False if this blob cannot hold any of the text. */
    boolean reaches(String name) {
        return !name.startsWith(RunFolder.ROWS) || batches.contains(RunFolder.Part.batchOf(name));
    }

    /** The rows that remain of a blob. A reason for stopping is always removed, since it may quote any case. */
    byte[] remainder(String name, byte[] content) {
        TextBlobs kind = TextBlobs.of(name).orElseThrow();
        if (kind == TextBlobs.NOTES) {
            return TextBlobs.without(
                    blobs.path(name), content, row -> scope.covers(Records.text(row, "suite"), kind.caseOf(row)));
        }
        return kind == TextBlobs.STOPS || scope.caseId() == null
                ? new byte[0]
                : TextBlobs.without(blobs.path(name), content, row -> scope.coversId(kind.caseOf(row)));
    }
}
