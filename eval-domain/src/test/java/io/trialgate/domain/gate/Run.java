package io.trialgate.domain.gate;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Results;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan.Extent;
import io.trialgate.domain.results.Baseline;
import io.trialgate.domain.results.CaseScore;
import io.trialgate.domain.results.Pairing;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.results.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Drives a gate as a run would. */
final class Run {
    private final List<Rule> rules;
    private final List<SuitePlan> plans = new ArrayList<>();
    private final Map<String, List<CaseResult>> cases = new LinkedHashMap<>();
    private final List<Map.Entry<String, String>> retired = new ArrayList<>();
    private Baseline.Builder baseline;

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
        baseline = baseline == null ? Baseline.builder() : baseline;
        baseline.suite(name, graders);
        results.forEach(result -> baseline.add(name, CaseScore.of(result)));
        return this;
    }

    Outcome outcome() {
        Gate gate = new Gate(rules, plans);
        if (baseline == null) {
            return gate.decide(tally(gate), null);
        }
        Pairing pairing = gate.pairing(baseline.build());
        cases.forEach((suite, results) -> results.forEach(result -> pairing.add(suite, CaseScore.of(result))));
        retired.forEach(each -> pairing.retire(each.getKey(), each.getValue()));
        return gate.decide(tally(gate), pairing);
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

    List<Gate.Flaw> flaws() {
        Gate gate = new Gate(rules, plans);
        return gate.flaws(tally(gate), Map.of());
    }

    private Tally tally(Gate gate) {
        Tally tally = gate.tally();
        cases.forEach((suite, results) -> results.forEach(result -> tally.add(suite, result)));
        retired.forEach(each -> tally.retire(each.getKey(), each.getValue()));
        return tally;
    }
}
