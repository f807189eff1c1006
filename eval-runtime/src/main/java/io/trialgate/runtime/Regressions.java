package io.trialgate.runtime;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.ports.RunView;
import io.trialgate.store.RunStore;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sets regressed cases beside their trials in the baseline. */
final class Regressions {
    private Regressions() {}

    static List<RunView.Regression> of(Run run, String suite, RunStore runStore) {
        Set<String> ids = new HashSet<>();
        for (SuiteResult result : run.outcome().suites()) {
            if (result.name().equals(suite) && result.baseline() != null) {
                ids.addAll(result.baseline().regressed().first());
            }
        }
        if (ids.isEmpty()) {
            return List.of();
        }
        Map<String, List<TrialRecord>> before = run.baseline()
                .flatMap(id -> runStore.runs(id::equals).findFirst())
                .map(stored -> byId(new Run(stored), new TrialFilter(), ids))
                .orElse(Map.of());
        return byId(run, new TrialFilter().suite(suite), ids).entrySet().stream()
                .map(now -> new RunView.Regression(
                        now.getValue(),
                        baselineTrials(now.getValue().get(0), before.getOrDefault(now.getKey(), List.of()))))
                .toList();
    }

    private static Map<String, List<TrialRecord>> byId(Run run, TrialFilter filter, Set<String> ids) {
        return run.trials(filter.cases(label -> ids.contains(label.id())))
                .collect(groupingBy(trial -> trial.label().id(), LinkedHashMap::new, toList()));
    }

    /** The case's trials in its own suite, or else in the one that it moved from. */
    private static List<TrialRecord> baselineTrials(TrialRecord now, List<TrialRecord> sameId) {
        // A case that has since become restricted or a holdout must not be shown from the baseline either.
        if (now.disclosure() != TrialRecord.Disclosure.SHOWN) {
            return List.of();
        }
        Map<String, List<TrialRecord>> bySuite = sameId.stream()
                .filter(trial -> trial.label().content().equals(now.label().content()))
                .collect(groupingBy(TrialRecord::suite, LinkedHashMap::new, toList()));
        return bySuite.getOrDefault(
                now.suite(), bySuite.values().stream().findFirst().orElse(List.of()));
    }
}
