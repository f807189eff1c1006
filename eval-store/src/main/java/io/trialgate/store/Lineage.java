package io.trialgate.store;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.release.OtherRun;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The other runs of a promoted target, with the digests of their records. There can be thousands, so it is a blob of its
 * own, which a readback only hashes.
 */
public final class Lineage {
    /** Where a promotion names it. */
    public static final String KEY = "lineage";

    private final List<OtherRun> runs = new ArrayList<>();
    private final Map<String, Map<String, String>> records = new HashMap<>();

    public static Lineage read(RunStore runStore, Chain.Entry promotion) {
        String name = promotion.body().get(KEY).text();
        return Records.read(name, runStore.blob(name), json -> {
            Lineage lineage = new Lineage();
            for (Value run : json.get("runs").items()) {
                lineage.add(
                        new OtherRun(
                                Records.text(run, "run"),
                                run.get("decision").isMissing()
                                        ? null
                                        : Records.constant(Decision.class, run, "decision"),
                                Records.text(run, "gate"),
                                Records.whole(run, "critical_failures"),
                                run.get("demoted").items().stream()
                                        .map(Value::text)
                                        .toList()),
                        Records.digests(run.get("records")));
            }
            return lineage;
        });
    }

    public void add(OtherRun run, Map<String, String> itsRecords) {
        runs.add(run);
        records.put(run.id(), itsRecords);
    }

    public List<OtherRun> runs() {
        return List.copyOf(runs);
    }

    public Map<String, String> recordsOf(String run) {
        return records.getOrDefault(run, Map.of());
    }

    public Map<String, String> records() {
        Map<String, String> all = new TreeMap<>();
        records.values().forEach(all::putAll);
        return all;
    }

    /** Stores it beside a run, adds its digest to {@code covers} and returns its name. */
    public String store(RunStore runStore, String run, Map<String, String> covers) {
        byte[] bytes = Records.bytes(Records.start()
                .put("runs", Value.list(runs.stream().map(this::toValue).toList()))
                .build());
        String digest = Sha256.of(bytes);
        String name = RunStore.folderOf(run) + "/lineage/" + digest + ".json";
        runStore.store().put(name, bytes);
        covers.put(name, digest);
        return name;
    }

    private Value toValue(OtherRun run) {
        return Value.object()
                .put("run", run.id())
                .put("decision", run.decision() == null ? null : Words.of(run.decision()))
                .put("gate", run.gate())
                .put("critical_failures", run.criticalFailures())
                .put("demoted", run.demoted().isEmpty() ? Value.MISSING : Value.from(run.demoted()))
                .put("records", Value.from(new TreeMap<>(recordsOf(run.id()))))
                .build();
    }
}
