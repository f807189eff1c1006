package io.trialgate.domain.gate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.internal.results.MetricSource;
import io.trialgate.domain.internal.results.RandomSample;
import io.trialgate.domain.internal.results.RunTotals;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.domain.internal.statistics.SampleRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A gate for a run that takes its critical cases and then the others in a random order. It follows the trials as they end,
 * says which cases the decision still needs, and decides a run that left the others out. Not thread-safe.
 */
public final class QuickGate implements NeededCases {
    /** The most that the chance of a wrong early pass can be, and likewise that of a wrong early fail. */
    static final double RISK = 0.01;

    private final Gate gate;
    private final RunTotals run;
    private final RunJudges judges;
    private final RandomOrder order;
    private final ListMultimap<String, EarlyCheck> checks = ArrayListMultimap.create();
    private final Map<SuiteRule, EarlyCheck> ofRules = new HashMap<>();
    private final Outcome asItStands;
    private boolean failed;

    private record SuiteRule(MetricRule rule, String suite) {}

    /**
     * Reads the run's cases as they stand.
     *
     * @param forecasts an earlier run's scores. The more this run's cases follow them, the sooner a rule is settled
     */
    public QuickGate(Gate gate, RunTotals run, RunJudges judges, RandomOrder order, Optional<Baseline> forecasts) {
        this.gate = gate;
        this.run = run;
        this.judges = judges;
        this.order = order;
        Map<SuiteRule, MetricSource> measured = new HashMap<>();
        this.asItStands = gate.decide(run.tally(), run.pairing(), judges, (rule, suite, cases, stale) -> {
            measured.put(new SuiteRule(rule, suite), cases);
            return MetricReasons.onAllCases(rule, suite, cases, stale);
        });
        addRuleChecks(measured, forecasts);
        gate.plan().suites().forEach(this::addAllPassCheck);
        run.cases().accept((suite, result) -> {
            CaseScore score = CaseScore.of(result);
            checks.get(suite).forEach(check -> check.add(result.label(), score));
        });
        // A figure of the trials that ran, such as a latency, may yet change. No other failure can.
        failed = asItStands.reasons().stream()
                .anyMatch(reason -> reason.decision() == Decision.FAIL
                        && (reason.measure() == null || reason.topic() == Reason.Topic.JUDGE));
    }

    /** A sentence for each demand of a gate that cannot be met before all its cases have run. */
    public static List<String> demandsOnEveryCase(Gate gate) {
        List<String> demands = new ArrayList<>();
        for (SuitePlan suite : gate.plan().suites()) {
            if (gate.mustPassInFull(suite) && suite.kind() != SuiteKind.CRITICAL) {
                demands.add(suite.name() + ": with no rule on its pass rate or score it must pass in full");
            }
        }
        for (Rule rule : gate.rules()) {
            if (rule instanceof MetricRule metric && !metric.setsLeastQuality()) {
                MetricPhrases words = new MetricPhrases(metric);
                demands.add(words.subject(metric.suite) + " must be " + words.met());
            }
        }
        return demands.stream()
                .map(demand -> demand + ", so a quick run cannot pass without running every such case")
                .toList();
    }

    @Override
    public void update(String suite, CaseResult result) {
        CaseScore score = CaseScore.of(result);
        checks.get(suite).forEach(check -> check.update(result.label(), score));
        failed |= result.hasCriticalFailure();
    }

    /** True once the decision is a fail, whatever else runs. */
    private boolean hasFailed() {
        failed = failed || checks.values().stream().anyMatch(check -> check.verdict() == Decision.FAIL);
        return failed;
    }

    @Override
    public boolean needs(String suite, CaseLabel label) {
        return label.critical() || openChecks(suite).anyMatch(check -> check.covers(label));
    }

    @Override
    public boolean needsMoreOf(String suite) {
        return openChecks(suite).findAny().isPresent();
    }

    private Stream<EarlyCheck> openChecks(String suite) {
        return hasFailed()
                ? Stream.empty()
                : checks.get(suite).stream().filter(check -> check.verdict() == Decision.INCONCLUSIVE);
    }

    /** Decides the run as it stood when this was made. Unless it left out a case that was not needed, that is as for any run. */
    public Outcome decide() {
        return decide(this::needs);
    }

    /** Decides a run that its rivals stop, and not its rules. It is early if it left out any case that could have run. */
    public Outcome decideInComparison() {
        return decide((suite, label) -> label.critical() || label.isExpired());
    }

    private Outcome decide(BiPredicate<String, CaseLabel> needed) {
        Savings savings = new Savings();
        run.cases().accept((suite, result) -> savings.add(result, needed.test(suite, result.label())));
        if (!savings.any()) {
            return asItStands;
        }
        RandomSample sample = new RandomSample(order, run, gate.comparedScopes());
        Outcome settled = gate.decide(run.tally(), run.pairing(), judges, (rule, suite, cases, stale) -> {
            Reason exact = MetricReasons.onAllCases(rule, suite, cases, stale);
            EarlyCheck check = ofRules.get(new SuiteRule(rule, suite));
            return exact.decision() != Decision.INCONCLUSIVE
                            || check == null
                            || (check.verdict() == Decision.INCONCLUSIVE && !hasFailed())
                    ? exact
                    : new MetricCheck(rule, suite)
                            .settledEarly(
                                    check.verdict(), sample.of(suite, rule.scope, rule.limit.needsBaseline()), cases);
        });
        // A judge's corrected rate and a holdout's gap have no interval that allows for stopping.
        return new Outcome(
                settled.decision(),
                settled.partial(),
                settled.criticalFailures(),
                Lists.transform(settled.suites(), sample::describe),
                settled.reasons(),
                Lists.transform(
                        settled.judges(),
                        each -> new JudgeResult(
                                each.suite(), each.grader(), each.digest(), each.decides(), each.calibrations(), null)),
                Lists.transform(
                        settled.holdouts(),
                        each -> new HoldoutResult(each.suite(), each.exposures(), each.development(), null)),
                savings.toResult(RISK, order.seed()));
    }

    private void addRuleChecks(Map<SuiteRule, MetricSource> measured, Optional<Baseline> forecasts) {
        // Any one rule can cause a wrong fail, so they share that risk. A wrong pass needs the unmet rule to pass, and
        // so shares none.
        long bets = measured.keySet().stream()
                .filter(each -> each.rule.setsLeastQuality())
                .count();
        double failureRisk = RISK / Math.max(1, bets);
        for (Map.Entry<SuiteRule, MetricSource> each : measured.entrySet()) {
            MetricRule rule = each.getKey().rule;
            String suite = each.getKey().suite;
            SampleRange range = each.getValue().read(rule.metric).bracket();
            if (!rule.setsLeastQuality()) {
                add(rule, suite, new EveryCaseCheck(rule));
            } else if (range != null) {
                add(
                        rule,
                        suite,
                        new MeanCheck(
                                rule,
                                range,
                                new MeanCheck.Source(
                                        id -> order.rankOf(suite, id),
                                        id -> earlierCase(rule, suite, id, forecasts),
                                        failureRisk)));
            }
        }
    }

    private void add(MetricRule rule, String suite, EarlyCheck check) {
        ofRules.put(new SuiteRule(rule, suite), check);
        checks.put(suite, check);
    }

    private @Nullable CaseScore earlierCase(MetricRule rule, String suite, String id, Optional<Baseline> forecasts) {
        return rule.limit.needsBaseline()
                ? requireNonNull(run.pairing()).partnerOf(suite, id)
                : forecasts.map(earlier -> earlier.find(suite, id)).orElse(null);
    }

    private void addAllPassCheck(SuitePlan suite) {
        Set<String> required = gate.rules().stream()
                .flatMap(rule -> rule instanceof RequiredCases cases
                                && gate.plan().named(cases.suite()).contains(suite)
                        ? cases.ids().stream()
                        : Stream.empty())
                .collect(Collectors.toSet());
        boolean all = gate.mustPassInFull(suite);
        if (all || !required.isEmpty()) {
            checks.put(suite.name(), new AllPassCheck(label -> all || required.contains(label.id())));
        }
    }
}
