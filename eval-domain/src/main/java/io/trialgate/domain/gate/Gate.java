package io.trialgate.domain.gate;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan.Extent;
import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.domain.internal.results.Clusters;
import io.trialgate.domain.internal.results.Pairing;
import io.trialgate.domain.internal.results.Scope;
import io.trialgate.domain.internal.results.SuitePairs;
import io.trialgate.domain.internal.results.SuiteTally;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.results.Timing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An eval's rules and suites, which turn the results of a run into a decision. Immutable. */
public final class Gate {
    private final List<Rule> rules;
    private final Plan plan;
    private final List<MetricRule> metricRules = new ArrayList<>();
    private final Set<String> requiredIds;
    private final List<Scope> crossings;

    /**
     * Something wrong with a rule that is known before the run.
     *
     * @param rule its place among the rules, from 0
     * */
    public record Flaw(int rule, String message, Severity severity) {}

    /** How serious a flaw is. */
    public enum Severity {
        WARNING,
        /** The eval is refused, unless some of its cases could not be read: they may be what the rule names. */
        ERROR_IN_CASES,
        /** The eval is refused, whatever its cases are. */
        ERROR
    }

    /** No rule applies to a try. Its decision is a fail if it has a critical failure, and otherwise ungated. */
    public Gate(List<Rule> rules, List<SuitePlan> suites) {
        this.rules = SuitePlan.areTried(suites) ? List.of() : List.copyOf(rules);
        this.plan = new Plan(suites);
        Set<String> ids = new HashSet<>();
        Set<Scope> scopes = new HashSet<>();
        for (Rule rule : this.rules) {
            if (rule instanceof RequiredCases required) {
                ids.addAll(required.ids());
            } else if (rule instanceof MetricRule metric) {
                metricRules.add(metric);
                if (metric.scope.tag() != null && metric.scope.grader() != null) {
                    scopes.add(metric.scope);
                }
            }
        }
        this.requiredIds = Set.copyOf(ids);
        this.crossings = List.copyOf(scopes);
    }

    /**
     * The gate for the trials of several runs together. It leaves out the rules on totals, which would grow with each run,
     * and those that are not about trials.
     */
    public Gate forPool() {
        return new Gate(
                rules.stream()
                        .filter(rule -> rule instanceof RequiredCases
                                || (rule instanceof MetricRule each && !each.metric.isTotal()))
                        .toList(),
                plan.suites());
    }

    /** An empty tally that collects what these rules need. */
    public Tally tally() {
        return new Tally(requiredIds, crossings);
    }

    /** An empty comparison with this baseline, to be given every case that the tally is given. */
    public Pairing pairing(Baseline baseline) {
        Map<String, String> graders = new HashMap<>();
        Set<String> leftOut = new HashSet<>();
        for (SuitePlan suite : plan.suites()) {
            graders.put(suite.name(), suite.graders());
            if (suite.extent() != Extent.WHOLE) {
                leftOut.add(suite.name());
            }
        }
        return new Pairing(baseline, graders, leftOut, comparedScopes());
    }

    List<Scope> comparedScopes() {
        return metricRules.stream()
                .filter(rule -> rule.limit.needsBaseline())
                .map(rule -> rule.scope)
                .toList();
    }

    List<Rule> rules() {
        return rules;
    }

    Plan plan() {
        return plan;
    }

    /** True if no rule sets a minimum for the whole suite, and it may not merely report. */
    boolean mustPassInFull(SuitePlan suite) {
        return suite.extent() == Extent.WHOLE
                && suite.kind() != SuiteKind.CAPABILITY
                && metricRules.stream().noneMatch(rule -> rule.covers(suite.name()));
    }

    /** The times that a baseline must hold for these rules. */
    public List<Timing> comparedTimes() {
        return metricRules.stream()
                .filter(rule -> rule.limit.needsBaseline())
                .flatMap(rule -> rule.metric.timing().stream())
                .distinct()
                .toList();
    }

    /** The flaws that the rules have if the target streams nothing. */
    public List<Flaw> flawsWithoutStream(String cure) {
        List<Flaw> flaws = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            if (rules.get(i) instanceof MetricRule rule
                    && rule.metric.timing().equals(Optional.of(Timing.FIRST_TOKEN))) {
                flaws.add(new Flaw(i, rule.metric + " needs the time of the first token; " + cure, Severity.ERROR));
            }
        }
        return flaws;
    }

    /** What is wrong with the rules, given each suite's judges and a tally of every planned case, run or not. */
    public List<Flaw> flaws(Tally tally, Clusters clusters, Map<String, List<JudgePlan>> judges) {
        List<Flaw> flaws = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            flaws.addAll(new FlawFinder(plan, tally, clusters, judges, i).find(rules.get(i)));
        }
        return flaws;
    }

    /** The exposure budgets that this run exceeds, whatever its results will be. */
    public List<Reason> exceededExposureBudgets() {
        return rules.stream()
                .flatMap(rule -> rule instanceof ExposureBudget budget ? budget.reasons(plan).stream() : Stream.empty())
                .filter(reason -> reason.decision() == Decision.FAIL)
                .toList();
    }

    /** Decides, and finishes the pairing, which is null if there is no baseline. */
    public Outcome decide(Tally tally, @Nullable Pairing pairing) {
        return decide(tally, pairing, RunJudges.EMPTY);
    }

    /** Decides a run that has judges. */
    public Outcome decide(Tally tally, @Nullable Pairing pairing, RunJudges runJudges) {
        return decide(tally, pairing, runJudges, MetricReasons::onAllCases);
    }

    Outcome decide(Tally tally, @Nullable Pairing pairing, RunJudges runJudges, MetricReasons.Decider decider) {
        Map<String, SuitePairs> pairs = pairing == null ? null : pairing.finish();
        CaseReasons counted = new CaseReasons(plan, tally);
        List<Reason> reasons = new ArrayList<>();
        List<SuiteResult> results = new ArrayList<>();
        List<JudgeResult> judges = new ArrayList<>();
        long criticalFailures = 0;
        for (SuitePlan suite : plan.suites()) {
            if (suite.extent() != Extent.NOTHING) {
                SuiteTally folded = tally.suite(suite.name());
                SuitePairs paired = pairs == null ? null : pairs.get(suite.name());
                results.add(folded.result(
                        suite.name(),
                        suite.kind(),
                        suite.extent() == Extent.CRITICAL_CASES,
                        paired == null ? null : paired.comparison()));
                reasons.addAll(counted.of(suite, mustPassInFull(suite)));
                criticalFailures += folded.criticals().failures();
                judges.addAll(runJudges.results(suite.name(), folded, metricRules));
            }
        }
        for (Rule rule : rules) {
            if (rule instanceof MetricRule metric) {
                reasons.addAll(new MetricReasons(plan, tally, pairs).of(metric, decider));
            } else if (rule instanceof RequiredCases required) {
                reasons.addAll(counted.of(required));
            } else if (rule instanceof ExposureBudget budget) {
                reasons.addAll(budget.reasons(plan));
            } else if (rule instanceof JudgeRule judge) {
                reasons.addAll(new JudgeCheck(judge).reasons(plan, judges));
            } else {
                reasons.addAll(counted.of((RequiredKinds) rule));
            }
        }
        reasons.sort(Comparator.comparing(Reason::topic));
        List<HoldoutResult> holdouts = plan.suites().stream()
                .filter(suite -> suite.kind() == SuiteKind.HOLDOUT && suite.extent() != Extent.NOTHING)
                .map(suite -> HoldoutResult.of(suite, plan, tally))
                .toList();
        return new Outcome(
                overall(reasons), !plan.runsInFull(null), criticalFailures, results, reasons, judges, holdouts, null);
    }

    private static Decision overall(List<Reason> reasons) {
        Set<Decision> given = EnumSet.noneOf(Decision.class);
        // A good judge or a full set of suites says nothing of the target, so neither makes a pass of a run that only
        // reports.
        reasons.stream()
                .filter(reason -> reason.decision() != Decision.PASS
                        || (reason.topic() != Reason.Topic.JUDGE && reason.topic() != Reason.Topic.COMPLETENESS))
                .forEach(reason -> given.add(reason.decision()));
        return Stream.of(Decision.FAIL, Decision.INCONCLUSIVE, Decision.PASS)
                .filter(given::contains)
                .findFirst()
                .orElse(Decision.UNGATED);
    }
}
