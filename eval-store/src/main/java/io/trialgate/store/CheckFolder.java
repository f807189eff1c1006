package io.trialgate.store;

import com.google.common.collect.Lists;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The stored results of {@code check}, filed by dataset and evaluator. They hold no text of cases. */
public final class CheckFolder {
    private static final String FOLDER = "checks";
    private static final int MAX_FINDINGS_PER_CHECK = 100;
    private static final Pattern RECORD = Pattern.compile("\\d{6}\\.json");

    private static final String EXTRAS = "extras";

    private final Store store;

    private record Stored(CheckReport report, Set<String> extras) {}

    CheckFolder(Store store) {
        this.store = store;
    }

    /**
     * Stores a result after the others of its digests, whichever process wrote those.
     *
     * @param extras the optional parts of a check that it had, such as "judges"
     */
    public void add(CheckReport report, Set<String> extras) {
        String folder = folder(report.dataset(), report.evaluator());
        byte[] record = Records.bytesWithDigest(CheckReportCodec.write(
                Records.start().put(EXTRAS, Value.from(new TreeSet<>(extras))),
                report.first(MAX_FINDINGS_PER_CHECK),
                false));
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

    /**
     * The checks whose findings stand for this manifest's graders, so that adding a case clears none. Only a later check with all
     * of an earlier one's extras replaces it, and one of the manifest's own cases comes first.
     */
    public List<CheckReport> inForce(Manifest manifest) {
        String dataset = Sha256.of(manifest.dataset());
        String evaluator = Sha256.of(manifest.evaluator());
        List<Stored> newestFirst = store.list(FOLDER).stream()
                .flatMap(name -> newestFirst(FOLDER + "/" + name, dataset, evaluator).stream())
                .filter(each -> each.report.dataset().equals(dataset)
                        || each.report.eval().equals(manifest.eval()))
                .sorted(Comparator.comparing(
                                (Stored each) -> each.report.dataset().equals(dataset))
                        .thenComparing(each -> Instant.parse(each.report.checked()))
                        .reversed())
                .toList();
        List<Stored> standing = new ArrayList<>();
        for (Stored check : newestFirst) {
            if (standing.stream().noneMatch(later -> later.extras.containsAll(check.extras))) {
                standing.add(check);
            }
        }
        return standing.stream().map(Stored::report).toList();
    }

    /** Empty for a folder of other graders, and for a damaged one of other cases, which an audit reports. */
    private List<Stored> newestFirst(String folder, String dataset, String evaluator) {
        try {
            return Lists.reverse(names(folder)).stream()
                    .map(name -> read(folder + "/" + name))
                    .takeWhile(each -> each.report.evaluator().equals(evaluator))
                    .toList();
        } catch (InvalidInputException damage) {
            if (folder.equals(folder(dataset, evaluator))) {
                throw damage;
            }
            return List.of();
        }
    }

    private Stored read(String name) {
        return Records.readIntact(
                store,
                name,
                json -> new Stored(CheckReportCodec.read(json), Set.copyOf(Records.texts(json.get(EXTRAS)))));
    }

    private Optional<CheckReport> latestIn(String folder) {
        return names(folder).stream().max(Comparator.naturalOrder()).map(name -> read(folder + "/" + name).report);
    }

    private List<String> names(String folder) {
        return store.list(folder).stream()
                .filter(RECORD.asMatchPredicate())
                .sorted()
                .toList();
    }

    private static String folder(String dataset, String evaluator) {
        return FOLDER + "/" + Sha256.of(Value.from(List.of(dataset, evaluator)));
    }
}
