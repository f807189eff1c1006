package io.trialgate.runtime.internal.query;

import com.google.common.base.Suppliers;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.LongIntMap;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The cases of a run that did worse than in its baseline. An outcome names only the first few, so the two runs are paired again. If the
 * baseline is no longer in the store as it was, only those few are known.
 */
public final class RegressedCases {
    private final Map<BatchIndex, BitSet> places = new HashMap<>();
    private long unmarked;

    RegressedCases(OpenRun run, Supplier<Optional<OpenRun>> baseline) {
        List<SuiteResult> suites =
                run.result().map(result -> result.outcome().suites()).orElse(List.of());
        for (SuiteResult suite : suites) {
            if (suite.baseline() != null) {
                CaseIds ids = suite.baseline().regressed();
                unmarked += ids.count();
                Set<Long> named = ids.first().stream().map(LongIntMap::keyOf).collect(Collectors.toSet());
                if (!named.isEmpty()) {
                    run.cases()
                            .filter(each -> each.suite().equals(suite.name()) && named.contains(each.id()))
                            .forEach(this::mark);
                }
            }
        }
        if (unmarked > 0) {
            String version = run.result().orElseThrow().baselineVersion();
            baseline.get()
                    .filter(before -> before.stored().version().equals(version))
                    .ifPresent(before -> pair(run, before));
        }
    }

    /** True if the case of this trial regressed. */
    public boolean contains(OpenRun run, TrialRecord trial) {
        return run.withId(trial.label().id())
                .anyMatch(each ->
                        each.suite().equals(trial.suite()) && in(each.batch()).get(each.place()));
    }

    /** The places of a batch's regressed cases. */
    BitSet in(BatchIndex batch) {
        return places.getOrDefault(batch, new BitSet());
    }

    long unmarked() {
        return Math.max(0, unmarked);
    }

    private void pair(OpenRun run, OpenRun baseline) {
        CaseLookup before = new CaseLookup(baseline);
        Supplier<CaseLookup> now = Suppliers.memoize(() -> new CaseLookup(run));
        run.cases()
                .forEach(each -> before.find(each.suite(), each.id())
                        .or(() -> before.inAnySuite(each.id())
                                .filter(moved -> moved.isSameTest(each)
                                        && now.get()
                                                .find(moved.suite(), moved.id())
                                                .isEmpty())
                                .findFirst())
                        .filter(partner ->
                                partner.isSameTest(each) && each.passes().isBelow(partner.passes()))
                        .ifPresent(unused -> mark(each)));
    }

    private void mark(IndexedCase regressed) {
        BitSet ofBatch = places.computeIfAbsent(regressed.batch(), unused -> new BitSet());
        if (!ofBatch.get(regressed.place())) {
            ofBatch.set(regressed.place());
            unmarked--;
        }
    }
}
