package io.trialgate.runtime.internal.release;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.internal.release.CaseName;
import io.trialgate.domain.internal.release.Production;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.Baselines;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.PrunedRun.CriticalCase;
import io.trialgate.store.PrunedRuns;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Sets a run beside its eval's promoted run, and beside the critical cases that the eval has had.
 *
 * @param baseline the promoted run, or its regrade; none if there is none, or it is damaged
 * @param regressions for each suite, the cases that did worse than in the promoted run
 */
record ProductionCheck(Production production, BaselineSource baseline, Map<String, CaseIds> regressions) {

    static ProductionCheck of(RunState candidate, Promotions promotions, Baselines baselines) {
        List<Promotion> ofEval = promotions.all().stream()
                .filter(each -> each.eval().equals(candidate.manifest().eval()))
                .toList();
        List<CaseName> dropped = droppedCriticalCases(
                candidate,
                baselines.runStore(),
                promotions,
                ofEval.isEmpty() ? "" : ofEval.get(0).run());
        String unreadable = ofEval.stream()
                .limit(1)
                .filter(last -> !last.digest("dataset")
                        .equals(candidate.manifest().digests().get("dataset")))
                .map(Promotion::run)
                .filter(last -> !isReadable(last, baselines.runStore()))
                .findFirst()
                .orElse(null);
        Optional<String> promoted = ofEval.stream()
                .filter(each -> each.lapse(baselines.clock().instant()).isEmpty())
                .map(Promotion::run)
                .findFirst();
        if (promoted.isEmpty() || promoted.get().equals(candidate.id())) {
            return new ProductionCheck(
                    new Production(null, List.of(), dropped, unreadable), BaselineSource.NONE, Map.of());
        }
        Totals totals = compare(candidate.stored(), promoted.get(), baselines);
        Outcome compared = totals.decide(candidate.stored());
        Map<String, CaseIds> regressions = new LinkedHashMap<>();
        for (SuiteResult suite : compared.suites()) {
            if (suite.baseline() != null && suite.baseline().regressed().count() > 0) {
                regressions.put(suite.name(), suite.baseline().regressed());
            }
        }
        List<Reason> rules = compared.reasons().stream()
                .filter(reason -> reason.topic() == Reason.Topic.BASELINE)
                .toList();
        return new ProductionCheck(
                new Production(promoted.get(), rules, dropped, unreadable), totals.baseline(), regressions);
    }

    private static boolean isReadable(String run, RunStore runStore) {
        try {
            var unused = criticalCases(runStore.require(run));
            return true;
        } catch (InvalidInputException damage) {
            return false;
        }
    }

    /** If the promoted run is damaged or gone, there is no baseline, and so no baseline rule holds. */
    private static Totals compare(StoredRun candidate, String promoted, Baselines baselines) {
        try {
            return Totals.of(
                    candidate,
                    baselines.closestTo(
                            candidate.record(),
                            BaselineSource.of(baselines.runStore().require(promoted))),
                    null);
        } catch (InvalidInputException damage) {
            return Totals.of(candidate, BaselineSource.NONE, null);
        }
    }

    /**
     * Looks back only to the last promotion, which accepted what had been dropped before it. A case that was moved or renamed is
     * still there. So is one that was edited, unless it had failed.
     */
    private static List<CaseName> droppedCriticalCases(
            RunState candidate, RunStore runStore, Promotions promotions, String lastPromoted) {
        String eval = candidate.manifest().eval();
        NavigableSet<String> runs = new TreeSet<>(runStore.builds().firstRunsOf(eval));
        runs.addAll(promotions.failedRuns(failure -> failure.get("eval").text().equals(eval)));
        runs.add(lastPromoted);
        Set<String> dismissed = promotions.dismissals().keySet();
        PrunedRuns pruned = promotions.prunedRuns(runStore);
        SetMultimap<String, CriticalCase> had = LinkedHashMultimap.create();
        for (String id : runs.headSet(candidate.id())) {
            try {
                if (!id.isEmpty() && id.compareTo(lastPromoted) >= 0) {
                    runStore.open(id)
                            .filter(run -> !run.record()
                                    .manifest()
                                    .dataset()
                                    .equals(candidate.manifest().dataset()))
                            .ifPresent(run -> had.putAll(id, criticalCases(run)));
                    pruned.find(id).ifPresent(run -> had.putAll(id, run.criticalCases()));
                }
            } catch (InvalidInputException damage) {
                // An audit reports it, and a damaged run of another build does not block this one.
            }
        }
        List<CriticalCase> has = had.isEmpty() ? List.of() : criticalCases(candidate.stored());
        Set<CaseName> names = has.stream().map(ProductionCheck::nameOf).collect(Collectors.toSet());
        Set<String> contents = has.stream().map(CriticalCase::content).collect(Collectors.toSet());
        return had.entries().stream()
                .filter(each -> !contents.contains(each.getValue().content()))
                .filter(each -> (each.getValue().failed() && !dismissed.contains(each.getKey()))
                        || !names.contains(nameOf(each.getValue())))
                .map(each -> nameOf(each.getValue()))
                .distinct()
                .toList();
    }

    private static CaseName nameOf(CriticalCase critical) {
        return new CaseName(critical.suite(), critical.id());
    }

    static List<CriticalCase> criticalCases(StoredRun run) {
        return StoredTrials.of(run)
                .batches((suite, batch) -> batch.results().stream()
                        .filter(result -> result.label().critical())
                        .map(result -> new CriticalCase(
                                suite.name(),
                                result.label().id(),
                                result.label().content().toString(),
                                result.hasCriticalFailure()))
                        .toList())
                .toList();
    }
}
