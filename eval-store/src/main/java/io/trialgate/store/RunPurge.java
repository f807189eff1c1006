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

/** Takes text out of one run. Nothing is deleted until what remains is stored and the chain vouches for the exchange. */
public final class RunPurge {
    private final StoredRun run;
    private final SealedBlobs blobs;
    private final PurgeScope scope;
    private final Set<Integer> batches = new HashSet<>();

    /** Finds the batches that hold what is to go. */
    public RunPurge(StoredRun run, PurgeScope wanted) {
        this.run = run;
        this.blobs = run.folder().blobs();
        List<String> found = new ArrayList<>();
        StoredRun.Rows rows = run.rowsAsGraded();
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            if (wanted.suites().contains(suite.name())) {
                List<Integer> holding = suite.batches().stream()
                        .filter(number -> wanted.caseId() == null
                                || rows.batch(number).ids().anyMatch(wanted::coversId))
                        .toList();
                if (batches.addAll(holding)) {
                    found.add(suite.name());
                }
            }
        }
        this.scope = new PurgeScope(List.copyOf(found), wanted.caseId());
    }

    public StoredRun run() {
        return run;
    }

    /** What was wanted, less the suites that have none of it. */
    public PurgeScope scope() {
        return scope;
    }

    /** How many blobs hold text that is to go. */
    public long count() {
        return changes(blobs.currentPurges(), (replacement, rows) -> {}).size();
    }

    /** Returns whether it added to the chain, which it does not if it only had an earlier purge to complete. */
    public boolean carryOut(Chain chain, Instant at, Value about) {
        Value body = about.toBuilder()
                .put("run", run.record().id())
                .put("eval", run.record().manifest().eval())
                .build();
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

    /** The other suites of a regrade of this run into which a case that is to go has moved. */
    public List<String> movedTo(StoredRun regrade) {
        Set<String> going = new HashSet<>();
        List<String> found = new ArrayList<>();
        for (RunRecord.StoredSuite suite : regrade.record().suites()) {
            if (!scope.suites().contains(suite.name())
                    && !casesOf(regrade, suite).equals(casesOf(run, suite))) {
                forEachCase((unused, id) -> going.add(id));
                idsOf(run, suite.name()).forEach(going::remove);
                if (idsOf(regrade, suite.name()).anyMatch(going::contains)) {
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
        StoredRun.Rows rows = run.rowsAsGraded();
        return run.record().suites().stream()
                .filter(each -> each.name().equals(suite))
                .flatMap(each -> each.batches().stream())
                .flatMap(number -> rows.batch(number).ids());
    }

    /** Hands on the suite and the id of each case that is to go. */
    void forEachCase(BiConsumer<String, String> reader) {
        StoredRun.Rows rows = run.rowsAsGraded();
        run.record()
                .suites()
                .forEach(suite -> suite.batches().stream()
                        .filter(batches::contains)
                        .forEach(number -> rows.batch(number)
                                .ids()
                                .filter(scope::coversId)
                                .forEach(id -> reader.accept(suite.name(), id))));
    }

    private Map<String, Purges.Replacement> changes(Purges earlier, BiConsumer<Purges.Replacement, byte[]> keeper) {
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
                        keeper.accept(replacement, rest);
                    }
                }
            });
        }
        return changes;
    }

    /** A reason for stopping does not say which case it quotes, so it always goes. */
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

    /** Remains with a later number may be those of a purge that is under way. */
    private void deleteReplaced(Purges purges) {
        NavigableSet<String> stale = blobs.list(Purges.REMAINS)
                .headSet(Purges.REMAINS + "/" + RunFolder.padded(purges.count() + 1L, 8), false);
        purges.replacements().values().forEach(replacement -> stale.remove(replacement.name()));
        Stream.concat(purges.replacements().keySet().stream(), stale.stream())
                .forEach(name -> blobs.store().delete(blobs.path(name)));
    }
}
