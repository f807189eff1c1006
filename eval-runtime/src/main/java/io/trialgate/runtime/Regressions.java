package io.trialgate.runtime;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.internal.results.Clusters;
import io.trialgate.domain.internal.results.Pairing;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.records.Baselines;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Finds a run's regressed cases, and their trials in the baseline. */
final class Regressions {
    private final ReportedRun view;

    Regressions(ReportedRun view) {
        this.view = view;
    }

    /** An outcome names only the first few, so the cases are paired again if there are more. */
    BiPredicate<String, CaseResult> find() {
        Map<String, CaseIds> named = new HashMap<>();
        for (SuiteResult suite : view.outcome().suites()) {
            named.put(
                    suite.name(),
                    suite.baseline() == null ? CaseIds.NONE : suite.baseline().regressed());
        }
        Optional<Pairing> pairing = named.values().stream().allMatch(Regressions::isWhole)
                ? Optional.empty()
                : baseline().map(this::pair);
        return (suite, result) -> {
            CaseIds ids = named.getOrDefault(suite, CaseIds.NONE);
            return (isWhole(ids) || pairing.isEmpty())
                    ? ids.first().contains(result.label().id())
                    : pairing.get().regressed(suite, CaseScore.of(result));
        };
    }

    Stream<TrialRecord> baselineTrials(String suite, Set<String> ids) {
        Optional<Run> baseline = view.baseline()
                .flatMap(id -> view.runStore().runs(id::equals).findFirst())
                .map(Run::new);
        if (baseline.isEmpty()) {
            return Stream.empty();
        }
        // A case that has since become restricted or a holdout must not be shown from the baseline either.
        Map<String, Fingerprint> shown = view.trials(
                        suite, (label, trial) -> trial.number() == 1 && ids.contains(label.id()))
                .filter(trial -> trial.disclosure() == TrialRecord.Disclosure.SHOWN)
                .collect(toMap(
                        trial -> trial.label().id(), trial -> trial.label().content()));
        return baseline.get().outcome().suites().stream()
                .map(SuiteResult::name)
                .sorted(Comparator.comparing(name -> !name.equals(suite)))
                .flatMap(name -> baseline.get()
                        .trials(new TrialFilter()
                                .suite(name)
                                .cases(label -> label.content().equals(shown.get(label.id())))));
    }

    private static boolean isWhole(CaseIds ids) {
        return ids.count() == ids.first().size();
    }

    /** Empty if it is no longer what the run was compared with. */
    private Optional<Baseline> baseline() {
        try {
            return new Baselines(view.runStore(), Clock.systemUTC())
                    .inheritedFrom(view.run().stored())
                    .scores()
                    .get();
        } catch (InvalidInputException damage) {
            return Optional.empty();
        }
    }

    private Pairing pair(Baseline baseline) {
        List<SuitePlan> plans = view.run().stored().record().plans();
        Pairing pairing = new Pairing(
                baseline,
                plans.stream().collect(toMap(SuitePlan::name, SuitePlan::graders)),
                view.leftOut().stream().map(SuitePlan::name).collect(toSet()),
                List.of());
        for (SuitePlan suite : plans) {
            view.results(suite.name())
                    .forEach(result -> pairing.add(suite.name(), CaseScore.of(result), Clusters.ALONE));
        }
        pairing.finish();
        return pairing;
    }
}
