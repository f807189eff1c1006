package io.trialgate.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * The runs that a chain says were pruned, and the way that they are deleted.
 *
 * <p>A prune is entered in the chain first. Then each run gets a mark, loses its record, and loses the rest. So at any moment a run is whole or
 * absent, and the mark says what is left to delete.
 */
public final class PrunedRuns {
    static final String MARK = "pruned.json";

    private static final String KIND = "prune";
    private static final String FOLDER = "pruned";

    private final RunStore runStore;

    /** The last prune that named each run, unless an entry has covered that run since, as one may after a prune that was killed. */
    private final Map<String, Chain.Entry> prunes = new HashMap<>();

    private record Mark(String target) {}

    public PrunedRuns(RunStore runStore, List<Chain.Entry> chain) {
        this.runStore = runStore;
        for (Chain.Entry entry : chain) {
            entry.covers().keySet().forEach(name -> prunes.remove(runOf(name)));
            if (entry.kind().equals(KIND)) {
                entry.body().get("runs").items().forEach(run -> prunes.put(run.text(), entry));
            }
        }
    }

    /** True if a prune has taken this run. */
    public boolean contains(String run) {
        return prunes.containsKey(run) && !runStore.holds(run);
    }

    /** What was kept of a run; empty unless it was pruned, and still counts. */
    public Optional<PrunedRun> find(String run) {
        if (!contains(run)) {
            return Optional.empty();
        }
        Chain.Entry prune = requireNonNull(prunes.get(run));
        String name = nameOf(run, prune.body().get("id").text());
        return Optional.ofNullable(prune.covers().get(name))
                .map(digest -> Records.read(name, Records.require(runStore.store(), name, digest), PrunedRun.class));
    }

    /** These digests, without those of the blobs of pruned runs. */
    Map<String, String> without(Map<String, String> digests) {
        return Maps.filterKeys(digests, name -> !contains(runOf(name)));
    }

    /** Enters a prune in the chain, with what is kept of those runs that still count. */
    public static void appendToChain(
            RunStore runStore, Instant at, Value about, List<String> runs, List<PrunedRun> kept) {
        String id = UUID.randomUUID().toString();
        Map<String, String> covers = new HashMap<>();
        for (PrunedRun run : kept) {
            byte[] record = Records.bytes(run);
            runStore.store().put(nameOf(run.run(), id), record);
            covers.put(nameOf(run.run(), id), Sha256.of(record));
        }
        runStore.chain()
                .append(
                        KIND,
                        at,
                        about.toBuilder()
                                .put("id", id)
                                .put("runs", Value.from(runs))
                                .build(),
                        covers);
    }

    /**
     * Deletes a run whose prune is already in the chain.
     *
     * @param stillCounts true if its build's index must go on naming it
     */
    public static void delete(StoredRun run, boolean stillCounts) {
        SealedBlobs blobs = run.folder().blobs();
        blobs.store()
                .put(
                        blobs.path(MARK),
                        Records.bytes(new Mark(
                                stillCounts
                                        ? ""
                                        : Sha256.of(run.record().manifest().target()))));
        blobs.store().delete(blobs.path(RunFolder.RECORD));
        deleteRest(blobs.store(), run.record().id());
    }

    /** Deletes what prunes that were killed have left of runs. */
    public static void finish(RunStore runStore) {
        for (String run : runStore.ids()) {
            List<String> names = runStore.store().list(RunStore.folderOf(run));
            if (names.contains(MARK) && !names.contains(RunFolder.RECORD)) {
                deleteRest(runStore.store(), run);
            }
        }
    }

    /** Deletes the attachments that only pruned runs had. */
    public static void deleteAttachments(RunStore runStore) {
        try {
            new AttachmentFolder(runStore.store()).deleteUnused(runStore);
        } catch (InvalidInputException damage) {
            // A run that cannot be read may have any of them.
        }
    }

    private static void deleteRest(Store store, String run) {
        String folder = RunStore.folderOf(run);
        store.list(folder).stream()
                .filter(name -> !name.equals(MARK))
                .forEach(name -> deleteTree(store, folder + "/" + name));
        Records.find(store, folder + "/" + MARK, Mark.class)
                .filter(mark -> !mark.target.isEmpty())
                .ifPresent(mark -> new BuildIndex(store).remove(mark.target, run));
        store.delete(folder + "/" + MARK);
    }

    private static void deleteTree(Store store, String name) {
        store.list(name).forEach(child -> deleteTree(store, name + "/" + child));
        store.delete(name);
    }

    private static String nameOf(String run, String prune) {
        return FOLDER + "/" + run + "." + prune + ".json";
    }

    /** The run in whose folder a blob is; empty if it is in none. */
    private static String runOf(String name) {
        List<String> parts = Splitter.on('/').limit(3).splitToList(name);
        return parts.size() == 3 && parts.get(0).equals(RunStore.RUNS) ? parts.get(1) : "";
    }
}
