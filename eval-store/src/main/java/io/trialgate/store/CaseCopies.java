package io.trialgate.store;

import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the copies of a case that is purged: its content under any id, in any suite of any eval. */
final class CaseCopies {
    private final CaseKeys keys = new CaseKeys();

    /** Of originals whose text is gone, so that only this tells their copies. */
    private final Set<Fingerprint> contents = new HashSet<>();

    /** Starts from the cases that these purges remove. */
    CaseCopies(List<RunPurge> originals) {
        originals.forEach(this::add);
    }

    /** All that is known of the cases, by which later runs can recognise them. */
    CaseKeys keys() {
        return keys;
    }

    void add(RunPurge purge) {
        purge.forEachCase((suite, batch, id) -> {
            keys.addPlace(purge.run().record().id(), suite, id);
            batch.testCase(id).ifPresent(keys::add);
            batch.label(id).ifPresent(label -> keys.add(id, label.content()));
            batch.label(id)
                    // Cases with no input, which are known by this cluster, share their content by chance.
                    .filter(label ->
                            batch.testCase(id).isEmpty() && !label.cluster().equals(Fingerprint.of(Value.of(id))))
                    .ifPresent(label -> contents.add(label.content()));
        });
    }

    /** A purge for each id under which a run holds the content, beyond what is purged anyway. */
    List<RunPurge> in(StoredRun run, PurgeScope covered) {
        Map<String, List<String>> suitesById = new TreeMap<>();
        RunRows rows = run.rowsAsGraded();
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            for (int number : suite.batches()) {
                StoredBatch batch = rows.batch(number);
                batch.ids()
                        .filter(id -> !covered.covers(suite.name(), id) && isCopy(batch, id))
                        .forEach(id -> suitesById
                                .computeIfAbsent(id, unused -> new ArrayList<>())
                                .add(suite.name()));
            }
        }
        return suitesById.entrySet().stream()
                .map(each -> new RunPurge(run, new PurgeScope(each.getValue(), each.getKey())))
                .toList();
    }

    /** True if a purge removes this content from each of its suites. */
    boolean covers(RunPurge purge) {
        List<String> others = new ArrayList<>();
        purge.forEachCase((suite, batch, id) -> {
            if (!isCopy(batch, id)) {
                others.add(suite);
            }
        });
        return others.isEmpty();
    }

    private boolean isCopy(StoredBatch batch, String id) {
        return batch.label(id)
                        .filter(label -> keys.contains(id, label.content()) || contents.contains(label.content()))
                        .isPresent()
                || batch.testCase(id).filter(keys::contains).isPresent();
    }
}
