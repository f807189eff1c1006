package io.trialgate.store;

import com.google.common.base.Suppliers;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Text that belongs to no run: cached replies, and the folders of runs that were never committed. */
final class OrphanedText {
    /** The Bloom filter's error rate. A cached reply that is deleted by mistake is only requested again. */
    private static final double FALSE_MATCH_RATE = 1e-9;

    private static final String ANY_SUITE = "";

    private final RunStore runStore;
    private final List<String> replies;
    private final List<String> folders;

    private OrphanedText(RunStore runStore, BiPredicate<String, String> unwanted) {
        this.runStore = runStore;
        this.replies = runStore.cache().namesOf(unwanted);
        this.folders = runStore.ids().stream()
                .filter(id -> !runStore.holds(id) && mentions(blobsOf(id), unwanted))
                .toList();
    }

    /** Finds the text of one case id, and of the cases that these purges remove. A null suite matches any suite. */
    static OrphanedText of(RunStore runStore, @Nullable String suite, String caseId, List<RunPurge> purges) {
        return new OrphanedText(
                runStore,
                removedBy(purges)
                        .or((rowSuite, id) -> id.equals(caseId)
                                && (suite == null || rowSuite.equals(ANY_SUITE) || rowSuite.equals(suite))));
    }

    /** Finds the text of the cases that these purges remove. */
    static OrphanedText of(RunStore runStore, List<RunPurge> purges) {
        return new OrphanedText(runStore, removedBy(purges));
    }

    private static BiPredicate<String, String> removedBy(List<RunPurge> purges) {
        Supplier<BloomFilter<CharSequence>> cases = Suppliers.memoize(() -> casesOf(purges));
        return (suite, id) -> cases.get().mightContain(suite + "/" + id);
    }

    int replies() {
        return replies.size();
    }

    int folders() {
        return folders.size();
    }

    boolean isEmpty() {
        return replies.isEmpty() && folders.isEmpty();
    }

    /** Enters a purge that changed no run in the chain. */
    void appendToChain(Instant at, Value about) {
        runStore.chain().append(PurgeHistory.KIND, at, about, Map.of());
    }

    /** Deletes the replies and the folders, and any partial files that dead writers left in the store. */
    void delete() {
        Store store = runStore.store();
        replies.forEach(store::delete);
        for (String id : folders) {
            if (!runStore.holds(id)) {
                SealedBlobs blobs = blobsOf(id);
                // Cases are deleted last, since a repeated purge finds the folder by them.
                blobs.list(RunFolder.ROWS).stream()
                        .sorted(Comparator.comparing(name -> name.endsWith(RunFolder.CASES)))
                        .forEach(name -> store.delete(blobs.path(name)));
            }
        }
        store.sweep();
    }

    private SealedBlobs blobsOf(String id) {
        return SealedBlobs.of(runStore.store(), RunStore.folderOf(id));
    }

    /** Matches by case id alone, since only a run's record says which suite a row belongs to. */
    private static boolean mentions(SealedBlobs blobs, BiPredicate<String, String> unwanted) {
        return TextBlobs.in(blobs).stream().anyMatch(name -> {
            TextBlobs kind = TextBlobs.of(name).orElseThrow();
            byte[] rows = blobs.get(name).orElse(new byte[0]);
            return TextBlobs.without(blobs.path(name), rows, row -> unwanted.test(ANY_SUITE, kind.caseOf(row))).length
                    < rows.length;
        });
    }

    private static BloomFilter<CharSequence> casesOf(List<RunPurge> purges) {
        // Runs of one dataset have the same cases.
        Map<String, Long> sizes = new HashMap<>();
        purges.forEach(purge -> sizes.merge(
                purge.run().record().manifest().digests().get("dataset"),
                purge.run().record().suites().stream()
                        .mapToLong(RunRecord.StoredSuite::trials)
                        .sum(),
                Math::max));
        long most = sizes.values().stream().mapToLong(Long::longValue).sum();
        BloomFilter<CharSequence> cases =
                BloomFilter.create(Funnels.unencodedCharsFunnel(), 2 * most + 1000, FALSE_MATCH_RATE);
        purges.forEach(purge -> purge.forEachCase((suite, batch, id) -> {
            cases.put(suite + "/" + id);
            cases.put(ANY_SUITE + "/" + id);
        }));
        return cases;
    }
}
