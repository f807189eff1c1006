package io.trialgate.domain.internal.results;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Each case's results in each of several variants. A case is shared if every variant has it in the same suite, with the
 * same content and graders. For one thread, until the last case is added.
 */
public final class VariantTable {
    /** What must be the same for a case to be shared. */
    record Key(String suite, String graders, String id, Fingerprint content) {
        Key(String suite, String graders, CaseLabel label) {
            this(suite, graders, label.id(), label.content());
        }
    }

    private record Row(CaseLabel label, List<Passes> results) {}

    private final int variants;
    private final Map<Key, Row> rows = new LinkedHashMap<>();
    private final Map<String, String> gradersBySuite = new LinkedHashMap<>();
    private final SortedSet<String> gradedDifferently = new TreeSet<>();
    private final Interner<Passes> results = Interners.newStrongInterner();

    public VariantTable(int variants) {
        this.variants = variants;
    }

    /** Adds a case. Each variant's cases come before those of the next. {@code graders} is the digest of its suite's. */
    public void add(int variant, String suite, String graders, CaseResult result) {
        if (!gradersBySuite.computeIfAbsent(suite, first -> graders).equals(graders)) {
            gradedDifferently.add(suite);
        }
        Row row = rows.computeIfAbsent(
                new Key(suite, graders, result.label()), key -> new Row(result.label(), new ArrayList<>(variants)));
        if (row.results.size() == variant) {
            row.results.add(results.intern(Passes.of(result)));
        }
    }

    boolean isShared(String suite, String graders, CaseLabel label) {
        Row row = rows.get(new Key(suite, graders, label));
        return row != null && isShared(row);
    }

    /** True if there is a case that every variant has. */
    boolean sharesAny() {
        return rows.values().stream().anyMatch(this::isShared);
    }

    /** The relatives among the shared cases. */
    Clusters clustersOfShared() {
        Clusters clusters = new Clusters();
        sharedCases().forEach(each -> clusters.count(each.suite(), Clusters.keyOf(each.label())));
        return clusters;
    }

    /** The shared cases, in the first variant's order. */
    public Stream<ComparedCase> sharedCases() {
        return rows.entrySet().stream()
                .filter(row -> isShared(row.getValue()))
                .map(row -> new ComparedCase(row.getKey().suite, row.getValue().label, row.getValue().results));
    }

    /** Says which cases are not shared, and how to make them so. */
    List<String> notes() {
        List<String> notes = gradedDifferently.stream()
                .map(suite -> "suite '" + suite
                        + "' is left out, as the runs were not graded alike; 'regrade' them with one eval")
                .collect(toCollection(ArrayList::new));
        long others = rows.entrySet().stream()
                .filter(row -> !isShared(row.getValue()) && !gradedDifferently.contains(row.getKey().suite))
                .map(row -> List.of(row.getKey().suite, row.getKey().id))
                .distinct()
                .count();
        if (others > 0) {
            notes.add("left out: " + Words.count(others, "case") + " that not every run has with the same content");
        }
        return notes;
    }

    private boolean isShared(Row row) {
        return row.results.size() == variants;
    }
}
