package io.trialgate.domain.internal.results;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each case's results in each of several variants. A case is shared if every variant has it in the same suite, with the
 * same content and graders. It holds no ids, so a case takes about 30 bytes, and 4 more for each variant.
 */
public final class VariantTable {
    /** What must be the same for a case to be shared. */
    record Key(String suite, String graders, String id, Fingerprint content) {
        Key(String suite, String graders, CaseLabel label) {
            this(suite, graders, label.id(), label.content());
        }

        long hash() {
            return LongIntMap.keyOf(suite.length() + " " + suite + graders + id) ^ content.high();
        }
    }

    private final List<VariantCases> variants;
    /** The rows are the first variant's cases, since no other can be shared. */
    private final LongIntMap rows = new LongIntMap();
    /** For each variant, its result in each row; null where it lacks the case. */
    private final List<List<@Nullable Passes>> columns = new ArrayList<>();

    private final Map<String, String> gradersBySuite = new HashMap<>();
    private final SortedSet<String> gradedDifferently = new TreeSet<>();
    private final long shared;
    private long added;

    /** Reads the cases of at least one variant. */
    public VariantTable(List<VariantCases> variants) {
        this.variants = List.copyOf(variants);
        Interner<Passes> results = Interners.newStrongInterner();
        for (VariantCases variant : variants) {
            columns.add(new ArrayList<>(Collections.nCopies(rows.size(), null)));
            variant.forEach((suite, result) -> add(suite, result.label(), results.intern(Passes.of(result))));
        }
        this.shared = IntStream.range(0, rows.size()).filter(this::isShared).count();
    }

    /** A case's results in every variant; empty unless it is shared. */
    public Optional<ComparedCase> find(GradedSuite suite, CaseLabel label) {
        int row = rows.get(hashOf(suite, label));
        return isShared(row)
                ? Optional.of(new ComparedCase(
                        suite.name(),
                        label,
                        columns.stream()
                                .map(column -> requireNonNull(column.get(row)))
                                .toList()))
                : Optional.empty();
    }

    boolean isShared(GradedSuite suite, CaseLabel label) {
        return isShared(rows.get(hashOf(suite, label)));
    }

    /** True if there is a case that every variant has. */
    boolean sharesAny() {
        return shared > 0;
    }

    /** The shared cases, as {@link Leaders} takes them. Equal rows are held once. */
    List<Leaders.Row> sharedRows() {
        Clusters clusters = new Clusters();
        variants.get(0).forEach((suite, result) -> {
            if (isShared(suite, result.label())) {
                clusters.count(suite.name(), Clusters.keyOf(result.label()));
            }
        });
        Interner<Leaders.Row> equal = Interners.newStrongInterner();
        List<Leaders.Row> found = new ArrayList<>();
        variants.get(0)
                .forEach((suite, result) -> find(suite, result.label())
                        .ifPresent(each -> found.add(equal.intern(
                                new Leaders.Row(each.variants(), clusters.numberOf(suite.name(), each.label()))))));
        return found;
    }

    /** Says which cases are not shared, and how to make them so. */
    List<String> notes() {
        List<String> notes = gradedDifferently.stream()
                .map(suite -> "suite '" + suite
                        + "' is left out, as the runs were not graded alike; 'regrade' them with one eval")
                .collect(toCollection(ArrayList::new));
        long others = added == shared * variants.size() ? 0 : countUnshared();
        if (others > 0) {
            notes.add("left out: " + Words.count(others, "case") + " that not every run has with the same content");
        }
        return notes;
    }

    private long countUnshared() {
        LongIntMap names = new LongIntMap();
        for (VariantCases variant : variants) {
            variant.forEach((suite, result) -> {
                if (!gradedDifferently.contains(suite.name()) && !isShared(suite, result.label())) {
                    names.put(
                            LongIntMap.keyOf(suite.name().length() + " " + suite.name()
                                    + result.label().id()),
                            0);
                }
            });
        }
        return names.size();
    }

    private void add(GradedSuite suite, CaseLabel label, Passes result) {
        if (!gradersBySuite
                .computeIfAbsent(suite.name(), first -> suite.graders())
                .equals(suite.graders())) {
            gradedDifferently.add(suite.name());
        }
        added++;
        List<@Nullable Passes> column = columns.get(columns.size() - 1);
        int row = columns.size() == 1 ? rows.number(hashOf(suite, label)) : rows.get(hashOf(suite, label));
        if (row == column.size()) {
            column.add(result);
        } else if (row != LongIntMap.ABSENT) {
            column.set(row, result);
        }
    }

    private boolean isShared(int row) {
        return row != LongIntMap.ABSENT && columns.stream().allMatch(column -> column.get(row) != null);
    }

    private static long hashOf(GradedSuite suite, CaseLabel label) {
        return new Key(suite.name(), suite.graders(), label).hash();
    }
}
