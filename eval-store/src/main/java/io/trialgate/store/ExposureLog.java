package io.trialgate.store;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Every exposure of a holdout, in a folder for each set of cases. Counting reads one blob a set, and only names beside. */
public final class ExposureLog {
    private static final String FOLDER = "exposures";
    private static final String CASES = "cases.json";

    private final Store store;

    ExposureLog(Store store) {
        this.store = store;
    }

    /** The log of the store that holds this run. */
    public static ExposureLog beside(StoredRun run) {
        return new ExposureLog(run.folder().blobs().store());
    }

    /**
     * Stores an exposure, which is made from its number. Of the same cases, those of one occasion count once.
     *
     * @return the count afterwards, so that two at once cannot both take the last of a budget
     */
    public long add(HoldoutSketch cases, UUID occasion, Value context, LongFunction<Exposure> numbered) {
        String folder = FOLDER + "/" + Sha256.of(cases.toValue());
        RunStore.mark(store);
        put(folder + "/" + CASES, Records.start().put("inputs", cases.toValue()));
        Set<String> occasions = occasions(cases);
        occasions.add(occasion.toString());
        Exposure exposure = numbered.apply(occasions.size());
        Value.Builder record = Records.start();
        exposure.toValue().fields().forEach(record::put);
        put(
                folder + "/" + occasion + "."
                        + Sha256.of(Value.of(exposure.suite())).substring(0, 8) + ".json",
                record.put("context", context));
        return occasions(cases).size();
    }

    /** Newest first. */
    public List<Exposure> all() {
        return sets().flatMap(folder -> entries(folder).map(name -> read(folder + "/" + name, ExposureLog::exposure)))
                .sorted(Comparator.comparing(Exposure::at)
                        .thenComparing(Exposure::number)
                        .reversed())
                .toList();
    }

    private Set<String> occasions(HoldoutSketch cases) {
        Set<String> occasions = new HashSet<>();
        sets().forEach(folder -> {
            List<String> names = entries(folder).toList();
            if (!names.isEmpty()
                    && cases.isMostly(read(folder + "/" + CASES, json -> HoldoutSketch.from(json.get("inputs"))))) {
                names.forEach(name -> occasions.add(name.replaceFirst("\\..*", "")));
            }
        });
        return occasions;
    }

    private Stream<String> sets() {
        return store.list(FOLDER).stream().map(set -> FOLDER + "/" + set);
    }

    private Stream<String> entries(String folder) {
        return store.list(folder).stream().filter(name -> !name.equals(CASES));
    }

    private void put(String name, Value.Builder record) {
        store.put(name, Records.bytes(Records.withDigest(record.build())));
    }

    private <T> T read(String name, Function<Value, T> decode) {
        return Records.read(name, Records.require(store, name), json -> {
            Records.requireIntact(json);
            return decode.apply(json);
        });
    }

    private static Exposure exposure(Value json) {
        return new Exposure(
                Instant.parse(Records.text(json, "at")),
                Records.constant(Exposure.Kind.class, json, "kind"),
                Records.text(json, "eval"),
                Records.text(json, "suite"),
                Records.text(json, "run"),
                Records.text(json, "by"),
                Records.whole(json, "number"));
    }
}
