package io.trialgate.store;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.release.KnownRun;
import io.trialgate.domain.value.Sha256;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The other runs of a promoted target, with the digests of their records. There can be thousands, so they have a blob
 * of their own.
 */
public final class Lineage {
    /** The field of a promotion that names the blob. */
    public static final String KEY = "lineage";

    private final Map<String, Row> rows = new LinkedHashMap<>();

    private record Stored(List<Row> runs) {}

    private record Row(
            String run, @Nullable Decision decision, String gate, long criticalFailures, Map<String, String> records) {}

    public static Lineage read(RunStore runStore, Chain.Entry promotion) {
        String name = promotion.body().get(KEY).text();
        Lineage lineage = new Lineage();
        Records.read(name, Records.require(runStore.store(), name), Stored.class)
                .runs
                .forEach(row -> lineage.rows.put(row.run, row));
        return lineage;
    }

    public void add(KnownRun run, Map<String, String> records) {
        rows.put(
                run.id(),
                new Row(run.id(), run.decision(), run.gate(), run.criticalFailures(), new TreeMap<>(records)));
    }

    public List<KnownRun> runs() {
        return rows.values().stream()
                .map(row -> new KnownRun(row.run, row.decision, row.gate, row.criticalFailures))
                .toList();
    }

    public Map<String, String> records() {
        Map<String, String> all = new TreeMap<>();
        rows.values().forEach(row -> all.putAll(row.records));
        return all;
    }

    /** Stores the lineage in a run's folder, adds its digest to {@code covers} and returns the blob's name. */
    public String store(RunStore runStore, String run, Map<String, String> covers) {
        byte[] bytes = Records.bytes(new Stored(List.copyOf(rows.values())));
        String digest = Sha256.of(bytes);
        String name = RunStore.folderOf(run) + "/lineage/" + digest + ".json";
        runStore.store().put(name, bytes);
        covers.put(name, digest);
        return name;
    }
}
