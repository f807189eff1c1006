package io.trialgate.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Finds the runs of one build, and the datasets of one eval, without reading any other run. It also outlives a run whose
 * folder is deleted. Runs of format 1 have no entry until {@link #addMissingRuns} gives them one.
 */
public final class BuildIndex {
    /** The kind of the chain's entry for a run that failed. */
    public static final String FAILURE = "failure";

    private static final String BUILDS = "builds";
    private static final String DATASETS = "datasets";
    private static final String ENTRY = ".json";
    private static final String ENDED = ".ended.json";

    private final Store store;

    BuildIndex(Store store) {
        this.store = store;
    }

    /**
     * What is known of a run without reading anything of it.
     *
     * @param ended true if it ran to its end without failing, or stopped with no failed trial
     */
    public record Entry(String run, String target, boolean ended) {}

    /** Notes how a segment of a run ended. A failure enters the chain, so that deleting the run shows. */
    public static void addResult(StoredRun run, RunResult result) {
        Store store = run.folder().blobs().store();
        RunRecord record = run.record();
        String target = Sha256.of(record.manifest().target());
        Decision decision = result.outcome().decision();
        if (decision == Decision.FAIL) {
            Value body = Value.object()
                    .put("run", record.id())
                    .put("eval", record.manifest().eval())
                    .put("target", target)
                    .put("critical_failures", result.outcome().criticalFailures())
                    .build();
            try {
                new Chain(store).append(FAILURE, result.ended(), body, run.records());
            } catch (InvalidInputException damage) {
                // A damaged chain already refuses every promotion, and must not hide this run's decision.
            }
        } else if (result.ranToTheEnd()
                || result.outcome().suites().stream()
                        .allMatch(suite -> suite.failing().count() == 0)) {
            store.put(name(target, record.id(), ENDED), Records.bytes(Records.start()));
        }
    }

    /** Notes that a run goes on, so that how it ended before no longer vouches for it. */
    public void reopen(RunRecord record) {
        store.delete(name(Sha256.of(record.manifest().target()), record.id(), ENDED));
    }

    /** The runs of these target digests, oldest first. A damaged run with no entry may be of any build, so it is among them. */
    public List<Entry> runsOf(Set<String> targets) {
        NavigableSet<String> names = new TreeSet<>(store.list(BUILDS));
        List<Entry> found = new ArrayList<>();
        for (String target : targets) {
            for (String name : names.subSet(target + ".", target + "/")) {
                if (!name.endsWith(ENDED)) {
                    found.add(new Entry(runOf(name), target, names.contains(target + "." + runOf(name) + ENDED)));
                }
            }
        }
        for (String id : withoutEntry(names)) {
            try {
                RunStore.open(store, id)
                        .map(run -> Sha256.of(run.record().manifest().target()))
                        .filter(targets::contains)
                        .ifPresent(target -> found.add(new Entry(id, target, false)));
            } catch (InvalidInputException damage) {
                found.add(new Entry(id, "", false));
            }
        }
        found.sort(Comparator.comparing(Entry::run));
        return found;
    }

    /** The digests of the parts of a run's manifest; empty if its entry is damaged or gone. */
    public Map<String, String> digestsOf(Entry entry) {
        try {
            return Records.readIntact(
                    store,
                    name(entry.target, entry.run, ENTRY),
                    json -> Values.readMap(json.get("digests"), Value::text));
        } catch (InvalidInputException damage) {
            return Map.of();
        }
    }

    /** True if a run had this id, even if its folder is gone. */
    public boolean knows(String run) {
        return store.list(BUILDS).stream().anyMatch(name -> runOf(name).equals(run));
    }

    /** The first run of each dataset that an eval has had, oldest first. */
    public List<String> firstRunsOf(String eval) {
        String folder = datasetsOf(eval);
        return store.list(folder).stream()
                .map(name -> Records.readIntact(store, folder + "/" + name, json -> Records.text(json, "run")))
                .sorted()
                .toList();
    }

    /** Gives an entry to each readable run that has none. */
    public void addMissingRuns() {
        for (String id : withoutEntry(store.list(BUILDS))) {
            try {
                RunStore.open(store, id).ifPresent(run -> add(run.record()));
            } catch (InvalidInputException damage) {
                // It stays without an entry, and so counts against every build.
            }
        }
    }

    /** The entry goes first, since a run that is gone with no sign of its end would count against its build. */
    void remove(String target, String run) {
        store.delete(name(target, run, ENTRY));
        store.delete(name(target, run, ENDED));
    }

    void add(RunRecord run) {
        Map<String, String> digests = run.manifest().digests();
        byte[] entry = Records.bytesWithDigest(Records.start()
                .put("run", run.id())
                .put("eval", run.manifest().eval())
                .put("digests", Value.from(digests)));
        String dataset = datasetsOf(run.manifest().eval()) + "/" + digests.get("dataset") + ENTRY;
        // A try has rows of only a few cases, so it cannot show which critical cases a dataset had.
        if (!run.isTry() && store.get(dataset).isEmpty()) {
            store.put(dataset, entry);
        }
        store.put(name(requireNonNull(digests.get("target")), run.id(), ENTRY), entry);
    }

    private List<String> withoutEntry(Collection<String> names) {
        Set<String> indexed = names.stream()
                .filter(name -> !name.endsWith(ENDED))
                .map(BuildIndex::runOf)
                .collect(Collectors.toSet());
        return store.list(RunStore.RUNS).stream()
                .filter(id -> !indexed.contains(id))
                .toList();
    }

    private static String runOf(String name) {
        return Splitter.on('.').splitToStream(name).skip(1).findFirst().orElse("");
    }

    private static String name(String target, String run, String suffix) {
        return BUILDS + "/" + target + "." + run + suffix;
    }

    private static String datasetsOf(String eval) {
        return DATASETS + "/" + Sha256.of(Value.of(eval));
    }
}
