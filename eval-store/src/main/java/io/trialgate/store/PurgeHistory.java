package io.trialgate.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Maps;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of one run's purges. Each purge is a record of what it replaced, a chain entry that covers the record, and
 * a numbered pointer to that entry. A purge counts once its pointer exists, and the numbers order concurrent purges.
 */
final class PurgeHistory {
    static final String KIND = "purge";
    static final String FOLDER = "purges";
    static final String REMAINS = "remains";

    private final List<PurgeScope> scopes = new ArrayList<>();
    private final Map<String, Replacement> replacements = new HashMap<>();
    private int count;

    /**
     * The replacement of a purged blob.
     *
     * @param original the digest that it had when it was first written
     * @param remains the digest of the rows that are left; null if none are
     * @param purge the number of the purge that left them
     */
    record Replacement(String original, @Nullable String remains, int purge) {
        String name() {
            return REMAINS + "/" + RunFolder.padded(purge, 8) + "-" + remains + ".jsonl";
        }
    }

    private record Pointer(long entry, String record) {}

    private record Stored(
            int number,
            List<String> suites,
            @JsonProperty("case") @Nullable String caseId,
            @Nullable List<Copy> copies,
            Map<String, Change> blobs) {}

    /** A copy of the case that the run holds under another id. */
    private record Copy(
            List<String> suites,
            @JsonProperty("case") @Nullable String caseId) {}

    private record Change(String original, @Nullable String remains) {}

    /** Reads a run's purges, and reports one that is not in the chain as damage. */
    PurgeHistory(Store store, String prefix) {
        int pointers = store.list(prefix + FOLDER).size();
        for (int number = 1; number <= pointers; number++) {
            String pointer = prefix + pointer(number);
            Pointer target = Records.read(pointer, Records.require(store, pointer), Pointer.class);
            if (target.entry < 1) {
                throw Records.damaged(pointer, "names no entry of the chain");
            }
            Chain.Entry entry = new Chain(store).entry(target.entry);
            String digest = target.record;
            String name = prefix + recordName(digest);
            if (!entry.kind().equals(KIND) || !digest.equals(entry.covers().get(name))) {
                throw Records.damaged(pointer, "claims a purge that is not in the chain");
            }
            scopes.addAll(Records.read(name, Records.require(store, name, digest), this::accept));
            count++;
        }
    }

    int count() {
        return count;
    }

    boolean cover(String suite, String caseId) {
        return !scopes.isEmpty() && scopes.stream().anyMatch(scope -> scope.covers(suite, caseId));
    }

    boolean include(PurgeScope wanted) {
        return wanted.suites().stream()
                .allMatch(suite -> scopes.stream()
                        .anyMatch(scope -> scope.suites().contains(suite)
                                && (scope.caseId() == null || scope.caseId().equals(wanted.caseId()))));
    }

    /** The replacements, by the original names of the blobs. */
    Map<String, Replacement> replacements() {
        return replacements;
    }

    /** Stores the record of the next purge, and returns its digest. */
    String addRecord(SealedBlobs blobs, List<PurgeScope> taken, Map<String, Replacement> changes) {
        Map<String, Change> changed = Maps.transformValues(changes, each -> new Change(each.original, each.remains));
        List<Copy> copies = taken.stream()
                .skip(1)
                .map(scope -> new Copy(scope.suites(), scope.caseId()))
                .toList();
        byte[] record = Records.bytes(new Stored(
                count + 1, taken.get(0).suites(), taken.get(0).caseId(), copies.isEmpty() ? null : copies, changed));
        String digest = Sha256.of(record);
        blobs.store().put(blobs.path(recordName(digest)), record);
        return digest;
    }

    /** Makes the next purge count, once an entry covers its record. Returns false if a concurrent purge took its number. */
    boolean addPointer(SealedBlobs blobs, Chain.Entry entry, String digest) {
        return blobs.store().put(blobs.path(pointer(count + 1)), Records.bytes(new Pointer(entry.number(), digest)));
    }

    private List<PurgeScope> accept(Value json) {
        Stored purge = RecordMapper.read(json, Stored.class);
        checkArgument(purge.number == count() + 1, "it is out of order");
        purge.blobs.forEach((name, change) -> {
            checkArgument(TextBlobs.of(name).isPresent(), "%s holds no text, and cannot be purged", name);
            replacements.put(name, new Replacement(change.original, change.remains, purge.number));
        });
        return Stream.concat(
                        Stream.of(new Copy(purge.suites, purge.caseId)),
                        Stream.ofNullable(purge.copies).flatMap(List::stream))
                .map(each -> new PurgeScope(each.suites, each.caseId))
                .toList();
    }

    private static String pointer(int number) {
        return FOLDER + "/" + RunFolder.padded(number, 8) + ".json";
    }

    static String recordName(String digest) {
        return "purged/" + digest + ".json";
    }
}
