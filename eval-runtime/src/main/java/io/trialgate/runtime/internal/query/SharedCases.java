package io.trialgate.runtime.internal.query;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Passes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The cases that several runs have in the same suite, with the same content and graders: first those on which they disagree. */
public final class SharedCases {
    /** A case of the first run, with its results in each. */
    public static final class Row {
        private final BatchIndex batch;
        private final int place;
        private List<Passes> results = List.of();

        private Row(IndexedCase first) {
            this.batch = first.batch();
            this.place = first.place();
        }
    }

    private final List<OpenRun> runs;
    private final List<Row> rows = new ArrayList<>();
    private final int disagreements;

    public SharedCases(List<OpenRun> runs) {
        this.runs = List.copyOf(runs);
        Interner<List<Passes>> distinct = Interners.newStrongInterner();
        runs.get(0).cases().forEach(each -> rows.add(new Row(each)));
        for (OpenRun run : runs) {
            CaseLookup lookup = new CaseLookup(run);
            rows.removeIf(row -> {
                IndexedCase first = new IndexedCase(row.batch, row.place);
                Optional<IndexedCase> same =
                        lookup.find(first.suite(), first.id()).filter(first::isSameTest);
                same.ifPresent(found ->
                        row.results = distinct.intern(Stream.concat(row.results.stream(), Stream.of(found.passes()))
                                .toList()));
                return same.isEmpty();
            });
        }
        IdentityHashMap<List<Passes>, Boolean> disagree = new IdentityHashMap<>();
        Predicate<Row> isDisagreement = row -> disagree.computeIfAbsent(row.results, Passes::disagree);
        rows.sort(Comparator.comparing(row -> !isDisagreement.test(row)));
        disagreements = (int) rows.stream().takeWhile(isDisagreement).count();
    }

    /** True if it was made from these runs as they are now. */
    public boolean isOf(List<OpenRun> current) {
        return runs.equals(current);
    }

    public List<Row> rows() {
        return Collections.unmodifiableList(rows);
    }

    public int disagreements() {
        return disagreements;
    }

    /** Reads the labels of some rows. */
    public List<ComparedCase> read(List<Row> some) {
        Map<BatchIndex, List<CaseResult>> batches = new HashMap<>();
        return some.stream()
                .map(row -> new ComparedCase(
                        row.batch.suite.name(),
                        batches.computeIfAbsent(row.batch, runs.get(0)::resultsOf)
                                .get(row.place)
                                .label(),
                        row.results))
                .toList();
    }
}
