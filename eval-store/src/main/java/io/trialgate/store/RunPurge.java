package io.trialgate.store;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Removes text from one run. Nothing is deleted until the remaining rows are stored and the purge is in the chain. */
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
        Set<String> names = new HashSet<>(
                changes(blobs.currentPurges(), (replacement, rows) -> {}).keySet());
        // Loose rows are merged before they are purged, so they count as one blob for each batch.
        run.folder().loose().batches().stream()
                .filter(batches::contains)
                .forEach(batch -> names.add(LooseRows.FOLDER + batch));
        return names;
    }

    /** Purges the run. Returns false if it only completed an earlier purge, and so added nothing to the chain. */
    boolean execute(Chain chain, Instant at, Value about) {
        Value body = about.toBuilder()
                .put("run", run.record().id())
                .put("eval", run.record().manifest().eval())
                .build();
        run.folder().loose().merge();
        boolean entered = false;
        while (!entered) {
            Purges earlier = blobs.currentPurges();
            Map<String, Purges.Replacement> changes =
                    changes(earlier, (replacement, rows) -> blobs.store().put(blobs.path(replacement.name()), rows));
            if (changes.isEmpty() && earlier.include(scope)) {
                break;
            }
            entered = earlier.append(blobs, scope, changes, chain, at, body);
        }
        deleteReplaced(blobs.currentPurges());
        return entered;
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

    private Map<String, Purges.Replacement> changes(
            Purges earlier, BiConsumer<Purges.Replacement, byte[]> remainsWriter) {
        NavigableSet<String> names = TextBlobs.in(blobs);
        names.addAll(earlier.replacements().keySet());
        Map<String, Purges.Replacement> changes = new TreeMap<>();
        for (String name : names) {
            if (name.startsWith(RunFolder.ROWS) && !batches.contains(RunFolder.Part.batchOf(name))) {
                continue;
            }
            blobs.get(name).ifPresent(content -> {
                byte[] rest = remainder(name, content);
                if (rest.length < content.length) {
                    Purges.Replacement replacement = new Purges.Replacement(
                            blobs.originalDigest(name), rest.length == 0 ? null : Sha256.of(rest), earlier.count() + 1);
                    changes.put(name, replacement);
                    if (rest.length > 0) {
                        remainsWriter.accept(replacement, rest);
                    }
                }
            });
        }
        return changes;
    }

    /** The rows that remain of a blob. A reason for stopping is always removed, since it may quote any case. */
    private byte[] remainder(String name, byte[] content) {
        TextBlobs kind = TextBlobs.of(name).orElseThrow();
        if (kind == TextBlobs.NOTES) {
            return TextBlobs.without(
                    blobs.path(name), content, row -> scope.covers(Records.text(row, "suite"), kind.caseOf(row)));
        }
        return kind == TextBlobs.STOPS || scope.caseId() == null
                ? new byte[0]
                : TextBlobs.without(blobs.path(name), content, row -> scope.coversId(kind.caseOf(row)));
    }

    /** Deletes what these purges replaced. It keeps remains with a later number, which may be a concurrent purge's. */
    private void deleteReplaced(Purges purges) {
        NavigableSet<String> stale = blobs.list(Purges.REMAINS)
                .headSet(Purges.REMAINS + "/" + RunFolder.padded(purges.count() + 1L, 8), false);
        purges.replacements().values().forEach(replacement -> stale.remove(replacement.name()));
        Stream.concat(purges.replacements().keySet().stream(), stale.stream())
                .forEach(name -> blobs.store().delete(blobs.path(name)));
    }
}
