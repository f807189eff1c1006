package io.trialgate.domain.gate;

import com.google.common.collect.Lists;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Results;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.domain.gate.SuitePlan.Extent;
import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.internal.results.Clusters;
import io.trialgate.domain.internal.results.Pairing;
import io.trialgate.domain.internal.results.RunTotals;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.domain.results.SuiteResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Drives a gate as a run would. */
final class Run {
    private final List<Rule> rules;
    private final Clusters clusters = new Clusters();
    private final List<SuitePlan> plans = new ArrayList<>();
    private final Map<String, List<CaseResult>> cases = new LinkedHashMap<>();
    private final List<Map.Entry<String, String>> retired = new ArrayList<>();
    private final Map<String, List<JudgePlan>> judges = new HashMap<>();
    private final Map<String, List<Calibration>> calibrations = new HashMap<>();
    private final List<Consumer<Baseline.Builder>> earlier = new ArrayList<>();

    private Run(List<Rule> rules) {
        this.rules = rules;
    }

    static Run of(Rule... rules) {
        return new Run(List.of(rules));
    }

    Run suite(String name, String spelling) {
        return suite(name, Results.cases(spelling));
    }

    Run suite(String name, List<CaseResult> results) {
        return suite(name, SuiteKind.REGRESSION, Extent.WHOLE, results);
    }

    Run suite(String name, SuiteKind kind, Extent extent, List<CaseResult> results) {
        plans.add(new SuitePlan(name, kind, "graders", extent));
        cases.put(name, results);
        results.forEach(result -> clusters.count(name, Clusters.keyOf(result.label())));
        return this;
    }

    Run holdout(String name, long exposures, String spelling) {
        plans.add(new SuitePlan(name, SuiteKind.HOLDOUT, "graders", Extent.WHOLE, exposures));
        cases.put(name, Results.cases(spelling));
        return this;
    }

    Run judges(String suite, JudgePlan... plans) {
        judges.put(suite, List.of(plans));
        return this;
    }

    /** Oldest first. */
    Run calibrated(String digest, Scorecard... scorecards) {
        calibrations.put(
                digest,
                IntStream.range(0, scorecards.length)
                        .mapToObj(i -> new Calibration(
                                digest, i + 1, "2027-01-02T09:31:00Z", "labels.csv", scorecards[i], List.of()))
                        .toList());
        return this;
    }

    Run retire(String suite, String id) {
        retired.add(Map.entry(suite, id));
        return this;
    }

    Run before(String name, String spelling) {
        return before(name, "graders", Results.cases(spelling));
    }

    Run before(String name, String graders, List<CaseResult> results) {
        earlier.add(baseline -> {
            baseline.suite(name, graders);
            results.forEach(result -> baseline.add(name, CaseScore.of(result)));
        });
        return this;
    }

    Gate gate() {
        return new Gate(rules, plans);
    }

    Outcome outcome() {
        RunJudges runJudges = new RunJudges(judges, calibrations);
        Gate gate = gate();
        if (earlier.isEmpty()) {
            return gate.decide(tally(gate), null, runJudges);
        }
        return gate.decide(tally(gate), pairing(gate), runJudges);
    }

    /** The gate of a quick run whose cases stand like these. The baseline, if any, also forecasts them. */
    QuickGate quickGate(long seed) {
        Gate gate = gate();
        return new QuickGate(
                gate,
                new RunTotals(
                        tally(gate),
                        earlier.isEmpty() ? null : pairing(gate),
                        clusters,
                        action -> cases.forEach(
                                (suite, results) -> results.forEach(result -> action.accept(suite, result)))),
                new RunJudges(judges, calibrations),
                new RandomOrder(seed),
                earlier.isEmpty() ? Optional.empty() : Optional.of(baseline()));
    }

    /** The outcome of a quick run that takes one case at a time, each of which ends as it is given here. */
    Outcome quick(long seed) {
        return quick(seed, 1);
    }

    /** The same with several cases in flight, of which those that pass always end first. */
    Outcome quick(long seed, int inFlight) {
        Map<String, List<CaseResult>> ends = new LinkedHashMap<>(cases);
        ends.forEach((suite, results) -> cases.put(suite, new ArrayList<>(Lists.transform(results, Results::notRun))));
        QuickGate gate = quickGate(seed);
        Queue<Drawn> underWay = new PriorityQueue<>(
                Comparator.comparing((Drawn each) -> !each.passes()).thenComparingLong(Drawn::rank));
        for (Drawn next : inOrder(ends, new RandomOrder(seed))) {
            if (underWay.size() == inFlight) {
                Drawn ended = underWay.remove();
                gate.update(ended.suite, ended.end);
            }
            if (gate.needs(next.suite, next.end.label())) {
                cases.get(next.suite).set(next.place, next.end);
                underWay.add(next);
            }
        }
        Outcome outcome = quickGate(seed).decide();
        cases.putAll(ends);
        return outcome;
    }

    private record Drawn(String suite, int place, long rank, CaseResult end) {
        boolean passes() {
            return end.trials().stream().allMatch(trial -> trial.status() == Status.PASSED);
        }
    }

    private static List<Drawn> inOrder(Map<String, List<CaseResult>> ends, RandomOrder order) {
        List<Drawn> drawn = new ArrayList<>();
        ends.forEach((suite, results) -> {
            for (int place = 0; place < results.size(); place++) {
                CaseResult end = results.get(place);
                drawn.add(
                        new Drawn(suite, place, order.rankOf(suite, end.label().id()), end));
            }
        });
        drawn.sort(Comparator.comparing((Drawn each) -> !each.end.label().critical())
                .thenComparingLong(Drawn::rank));
        return drawn;
    }

    private Baseline baseline() {
        Baseline.Builder baseline = Baseline.builder();
        earlier.forEach(suite -> suite.accept(baseline));
        return baseline.build();
    }

    private Pairing pairing(Gate gate) {
        Pairing pairing = gate.pairing(baseline());
        cases.forEach((suite, results) -> results.forEach(
                result -> pairing.add(suite, CaseScore.of(result), clusters.numberOf(suite, result.label()))));
        retired.forEach(each -> pairing.retire(each.getKey(), each.getValue()));
        return pairing;
    }

    Decision decision() {
        return outcome().decision();
    }

    /** The last reason, which is the rule's own. */
    Reason reason() {
        List<Reason> reasons = outcome().reasons();
        return reasons.get(reasons.size() - 1);
    }

    SuiteResult result() {
        return outcome().suites().get(0);
    }

    /** The remarks on the first suite. */
    List<String> remarks() {
        return ResultPhrases.remarks(outcome(), result());
    }

    List<Gate.Flaw> flaws() {
        Gate gate = gate();
        return gate.flaws(tally(gate), clusters, judges);
    }

    private Tally tally(Gate gate) {
        Tally tally = gate.tally();
        cases.forEach((suite, results) ->
                results.forEach(result -> tally.add(suite, result, clusters.numberOf(suite, result.label()))));
        retired.forEach(each -> tally.retire(each.getKey(), each.getValue()));
        return tally;
    }
}
