package io.trialgate.store;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The stored results of {@code check}, filed by dataset and evaluator. They hold no text of cases. */
public final class CheckFolder {
    private static final String FOLDER = "checks";
    private static final int MOST_FINDINGS_PER_CHECK = 100;
    private static final Pattern RECORD = Pattern.compile("\\d{6}\\.json");

    private final Store store;

    CheckFolder(Store store) {
        this.store = store;
    }

    /** Stores a result after the others of its digests, whichever process wrote those. */
    public void add(CheckReport report) {
        String folder = folder(report.dataset(), report.evaluator());
        byte[] record = Records.bytesWithDigest(
                CheckReportCodec.write(Records.start(), report.first(MOST_FINDINGS_PER_CHECK), false));
        RunStore.mark(store);
        int number = names(folder).size() + 1;
        while (!store.put(folder + "/" + RunFolder.padded(number, 6) + ".json", record)) {
            number++;
        }
    }

    /** The newest check of this manifest's cases and graders. */
    public Optional<CheckReport> latest(Manifest manifest) {
        return latestIn(folder(Sha256.of(manifest.dataset()), Sha256.of(manifest.evaluator())));
    }

    /** Like {@link #latest}; or else the newest check of the same eval and graders, so that adding a case clears no finding. */
    public Optional<CheckReport> latestOfGraders(Manifest manifest) {
        String evaluator = Sha256.of(manifest.evaluator());
        return latest(manifest)
                .or(() -> store.list(FOLDER).stream()
                        .flatMap(name -> latestIn(FOLDER + "/" + name).stream())
                        .filter(report -> report.eval().equals(manifest.eval())
                                && report.evaluator().equals(evaluator))
                        .max(Comparator.comparing(report -> Instant.parse(report.checked()))));
    }

    private Optional<CheckReport> latestIn(String folder) {
        return names(folder).stream()
                .max(Comparator.naturalOrder())
                .map(name -> Records.readIntact(store, folder + "/" + name, CheckReportCodec::read));
    }

    private List<String> names(String folder) {
        return store.list(folder).stream().filter(RECORD.asMatchPredicate()).toList();
    }

    private static String folder(String dataset, String evaluator) {
        return FOLDER + "/" + Sha256.of(Value.from(List.of(dataset, evaluator)));
    }
}
