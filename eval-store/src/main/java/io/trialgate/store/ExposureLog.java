package io.trialgate.store;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** The exposures of holdouts, in one folder for each set of cases. Counting them reads one blob in each folder. */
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
     * Stores an exposure. Exposures of the same cases on one occasion count once.
     *
     * @param numbered makes the exposure from its number
     * @return the count after the write, so that two processes cannot both take the last exposure of a budget
     */
    public long add(HoldoutSketch cases, UUID occasion, Value context, LongFunction<Exposure> numbered) {
        String folder = FOLDER + "/" + Sha256.of(cases.toValue());
        RunStore.mark(store);
        store.put(folder + "/" + CASES, Records.bytesWithDigest(Records.start().put("inputs", cases.toValue())));
        Set<String> occasions = occasions(cases);
        occasions.add(occasion.toString());
        Exposure exposure = numbered.apply(occasions.size());
        String name = occasion + "." + Sha256.of(Value.of(exposure.suite())).substring(0, 8) + ".json";
        Value.Builder record = Records.start();
        exposure.toValue().fields().forEach(record::put);
        store.put(folder + "/" + name, Records.bytesWithDigest(record.put("context", context)));
        return occasions(cases).size();
    }

    /** Records that these cases of a holdout may now be used and shown in other suites. Call it once their exposure is stored. */
    public void release(CaseKeys cases) {
        new KnownCases(store).addReleased(cases);
    }

    /**
     * The hashed inputs of holdouts that were exposed in format 1, which knew them in no other way. It did not say which cases
     * were released, so a holdout that lost any is left out.
     */
    Set<Long> inputsOfFormatOne() {
        Set<Long> inputs = new HashSet<>();
        for (String set : store.list(FOLDER)) {
            String folder = FOLDER + "/" + set;
            if (entries(folder).findAny().isPresent()
                    && Records.readIntact(store, folder + "/" + CASES, json -> Records.whole(json, "format")) == 1
                    && entries(folder)
                            .map(name -> readExposure(folder + "/" + name).kind())
                            .noneMatch(kind -> kind == Exposure.Kind.EDIT || kind == Exposure.Kind.RECLASSIFY)) {
                inputs.addAll(readCases(folder).hashes());
            }
        }
        return inputs;
    }

    /** Newest first. */
    public List<Exposure> all() {
        return sets().flatMap(folder -> entries(folder).map(name -> readExposure(folder + "/" + name)))
                .sorted(Comparator.comparing(Exposure::at)
                        .thenComparing(Exposure::number)
                        .reversed())
                .toList();
    }

    private Set<String> occasions(HoldoutSketch cases) {
        Set<String> occasions = new HashSet<>();
        sets().forEach(folder -> {
            List<String> names = entries(folder).toList();
            if (!names.isEmpty() && cases.mostlyOverlaps(readCases(folder))) {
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

    private HoldoutSketch readCases(String folder) {
        return Records.readIntact(store, folder + "/" + CASES, json -> HoldoutSketch.from(json.get("inputs")));
    }

    private Exposure readExposure(String name) {
        return Records.readIntact(store, name, json -> RecordMapper.read(json, Exposure.class));
    }
}
