package io.trialgate.runtime.internal.release;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.release.CaseName;
import io.trialgate.domain.release.Production;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.Baselines;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Sets a run beside its eval's promoted run, and beside the critical cases that the eval has had.
 *
 * @param regressions for each suite, the cases that did worse than in the promoted run
 */
record ProductionCheck(Production production, Map<String, CaseIds> regressions) {
    static ProductionCheck of(RunState candidate, RunStore runStore, Promotions promotions, Baselines baselines) {
        List<Promotion> ofEval = promotions.all().stream()
                .filter(each -> each.eval().equals(candidate.manifest().eval()))
                .toList();
        List<CaseName> dropped = droppedCriticalCases(
                candidate, runStore, ofEval.isEmpty() ? "" : ofEval.get(0).run());
        Optional<String> promoted = ofEval.stream()
                .filter(each -> each.lapse(baselines.clock().instant()).isEmpty())
                .map(Promotion::run)
                .findFirst();
        if (promoted.isEmpty() || promoted.get().equals(candidate.id())) {
            return new ProductionCheck(new Production(null, List.of(), dropped), Map.of());
        }
        Outcome compared = compare(candidate.stored(), promoted.get(), baselines);
        Map<String, CaseIds> regressions = new LinkedHashMap<>();
        for (SuiteResult suite : compared.suites()) {
            if (suite.baseline() != null && suite.baseline().regressed().count() > 0) {
                regressions.put(suite.name(), suite.baseline().regressed());
            }
        }
        List<Reason> rules = compared.reasons().stream()
                .filter(reason -> reason.topic() == Reason.Topic.BASELINE)
                .toList();
        return new ProductionCheck(new Production(promoted.get(), rules, dropped), regressions);
    }

    /** If the promoted run is damaged or gone, there is no baseline, and so no baseline rule holds. */
    private static Outcome compare(StoredRun candidate, String promoted, Baselines baselines) {
        try {
            BaselineSource baseline = baselines.closestTo(
                    candidate.record(), BaselineSource.of(baselines.runStore().require(promoted)));
            return Totals.of(candidate, baseline, null).decide(candidate);
        } catch (InvalidInputException damage) {
            return Totals.of(candidate, BaselineSource.NONE, null).decide(candidate);
        }
    }

    /** Looks back only to the last promotion, which accepted what had been dropped before it. */
    private static List<CaseName> droppedCriticalCases(RunState candidate, RunStore runStore, String lastPromoted) {
        Map<CaseName, Fingerprint> had = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(lastPromoted),
                        runStore.builds().firstRunsOf(candidate.manifest().eval()).stream()
                                .filter(id -> id.compareTo(lastPromoted) > 0))
                .filter(id -> !id.isEmpty() && id.compareTo(candidate.id()) < 0)
                .forEach(id -> {
                    try {
                        runStore.open(id)
                                .filter(run -> !run.record()
                                        .manifest()
                                        .dataset()
                                        .equals(candidate.manifest().dataset()))
                                .ifPresent(run -> had.putAll(criticalCases(run)));
                    } catch (InvalidInputException damage) {
                        // An audit reports it, and a damaged run of another build does not block this one.
                    }
                });
        if (!had.isEmpty()) {
            Map<CaseName, Fingerprint> has = criticalCases(candidate.stored());
            had.keySet().removeAll(has.keySet());
            had.values().removeAll(Set.copyOf(has.values())); // A case that was only moved or renamed is still there.
        }
        return List.copyOf(had.keySet());
    }

    private static Map<CaseName, Fingerprint> criticalCases(StoredRun run) {
        Map<CaseName, Fingerprint> cases = new LinkedHashMap<>();
        StoredTrials.of(run)
                .batches((suite, batch) -> batch.results().stream()
                        .map(CaseResult::label)
                        .filter(CaseLabel::critical)
                        .map(label -> Map.entry(new CaseName(suite.name(), label.id()), label.content()))
                        .toList())
                .forEach(each -> cases.put(each.getKey(), each.getValue()));
        return cases;
    }
}
