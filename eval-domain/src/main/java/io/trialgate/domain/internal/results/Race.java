package io.trialgate.domain.internal.results;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.domain.results.Passes;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows variants that take the same cases in the same random order, and says which need not go on: those with a critical
 * failure, and those over which a safe rival has a {@link Lead}. A case counts for a pair once it and all before it have
 * ended in both, so the order of arrival changes nothing, and stored runs give the same answer. Not thread-safe.
 */
public final class Race {
    /** The most that the chance can be that any of the best variants is dropped as behind. All ordered pairs share it. */
    public static final double RISK = 0.01;

    private final int variants;
    private final RandomOrder order;
    private final Map<VariantTable.Key, Row> rows = new HashMap<>();
    private final BitSet joined = new BitSet();
    private final BitSet failed = new BitSet();
    /** For each variant, the cases that may yet turn out to be critical failures. */
    private final SetMultimap<Integer, VariantTable.Key> unsafe = HashMultimap.create();
    /** By leader and other. Empty until all have joined. */
    private final Table<Integer, Integer, Lead> leads = HashBasedTable.create();

    private List<Row> drawn = List.of();

    private final class Row {
        final String suite;
        final long rank;
        final long cluster;
        final BitSet holders = new BitSet();
        /** Null for a variant in which the case has not ended. */
        final @Nullable Passes[] results = new Passes[variants];

        boolean firstOfCluster;

        Row(String suite, CaseLabel label) {
            this.suite = suite;
            this.rank = order.rankOf(suite, label.id());
            this.cluster = Clusters.keyOf(label);
        }
    }

    public Race(int variants, RandomOrder order) {
        this.variants = variants;
        this.order = order;
    }

    /** The race as these cases stand. */
    static Race of(List<VariantCases> variants, RandomOrder order) {
        Race race = new Race(variants.size(), order);
        for (int variant = 0; variant < variants.size(); variant++) {
            race.join(variant, variants.get(variant));
        }
        return race;
    }

    /** Reads a variant's cases, unless it has joined already. None is behind until all have. */
    public void join(int variant, VariantCases cases) {
        if (!joined.get(variant)) {
            cases.forEach((suite, result) -> update(variant, suite, result));
            joined.set(variant);
            if (joined.cardinality() == variants) {
                start();
            }
        }
    }

    /** Takes a case again, after trials of it have ended. */
    public void update(int variant, GradedSuite suite, CaseResult result) {
        CaseLabel label = result.label();
        VariantTable.Key key = new VariantTable.Key(suite.name(), suite.graders(), label);
        Passes passes = Passes.of(result);
        failed.set(variant, failed.get(variant) || passes.criticalFailure());
        unsafe.remove(variant, key);
        if ((label.critical() && passes.unresolved() > 0)
                || result.trials().stream().anyMatch(trial -> trial.effort().endUnknown())) {
            unsafe.put(variant, key);
        }
        // A safe rival has passed every critical case, so those could only add to its lead.
        if (!label.critical()) {
            Row row = rows.computeIfAbsent(key, absent -> new Row(suite.name(), label));
            row.holders.set(variant);
            row.results[variant] = result.ranInFull() || label.isExpired() ? passes : null;
            advance(variant);
        }
    }

    /** True if the variant need run only its critical cases. That is undone if its rival turns out not to be safe. */
    public boolean isDropped(int variant) {
        // Leads are shown on different numbers of cases, so by bad luck they could form a circle.
        return failed.get(variant)
                || (isBehind(variant)
                        && IntStream.range(0, variants).anyMatch(other -> isSafe(other) && !isBehind(other)));
    }

    private boolean isBehind(int variant) {
        return leads.column(variant).entrySet().stream()
                .anyMatch(rival -> rival.getValue().isShown() && isSafe(rival.getKey()));
    }

    private boolean isSafe(int variant) {
        return !failed.get(variant) && !unsafe.containsKey(variant);
    }

    private void start() {
        drawn = rows.values().stream()
                .filter(row -> row.holders.cardinality() == variants)
                .sorted(Comparator.comparingLong(row -> row.rank))
                .toList();
        SetMultimap<String, Long> clusters = HashMultimap.create();
        drawn.forEach(row -> row.firstOfCluster = clusters.put(row.suite, row.cluster));
        for (int leader = 0; leader < variants; leader++) {
            for (int other = 0; other < variants; other++) {
                if (leader != other) {
                    leads.put(leader, other, new Lead(drawn.size(), RISK / (variants * (variants - 1))));
                }
            }
        }
        IntStream.range(0, variants).forEach(this::advance);
    }

    private void advance(int variant) {
        leads.row(variant).forEach((other, lead) -> advance(lead, variant, other));
        leads.column(variant).forEach((leader, lead) -> advance(lead, leader, variant));
    }

    private void advance(Lead lead, int leader, int other) {
        while (!lead.isShown() && lead.seen() < drawn.size()) {
            Row next = drawn.get(lead.seen());
            Passes ofLeader = next.results[leader];
            Passes ofOther = next.results[other];
            if (ofLeader == null || ofOther == null) {
                return;
            }
            lead.add(ofLeader, ofOther, next.firstOfCluster);
        }
    }
}
