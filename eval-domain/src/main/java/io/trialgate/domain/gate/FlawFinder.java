package io.trialgate.domain.gate;

import io.trialgate.domain.internal.results.Clusters;
import io.trialgate.domain.internal.results.Slice;
import io.trialgate.domain.internal.results.SuiteTally;
import io.trialgate.domain.internal.results.SuiteTally.CaseOutcome;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what is wrong with one rule, from the cases that are planned. */
final class FlawFinder {
    private final Plan plan;
    private final Tally tally;
    private final Clusters clusters;
    private final Map<String, List<JudgePlan>> judges;
    private final int index;
    private final List<Gate.Flaw> flaws = new ArrayList<>();

    FlawFinder(Plan plan, Tally tally, Clusters clusters, Map<String, List<JudgePlan>> judges, int index) {
        this.judges = judges;
        this.plan = plan;
        this.tally = tally;
        this.clusters = clusters;
        this.index = index;
    }

    List<Gate.Flaw> find(Rule rule) {
        if (rule instanceof MetricRule metric && knows(metric.suite)) {
            checkScope(metric);
            plan.named(metric.suite).stream()
                    .filter(suite -> suite.extent() == SuitePlan.Extent.WHOLE)
                    .forEach(suite -> checkSize(metric, suite.name()));
        } else if (rule instanceof JudgeRule judge && knows(judge.suite())) {
            checkJudge(judge);
        } else if (rule instanceof ExposureBudget budget && knows(budget.suite())) {
            budget.flaw(plan).ifPresent(why -> report(why, true));
        } else if (rule instanceof RequiredCases required && knows(required.suite())) {
            required.ids().forEach(id -> checkCase(id, required.suite()));
        }
        return flaws;
    }

    private boolean knows(@Nullable String suite) {
        List<String> names = plan.suites().stream().map(SuitePlan::name).toList();
        boolean known = suite == null || names.contains(suite);
        if (suite != null && !known) {
            flaws.add(new Gate.Flaw(index, Words.unknown("suite", suite, names), Gate.Severity.ERROR));
        }
        return known;
    }

    private void checkCase(String id, @Nullable String suite) {
        List<CaseOutcome> fates = tallies(suite)
                .map(each -> each.outcome(id))
                .filter(Objects::nonNull)
                .toList();
        if (!plan.runsInFull(suite)) {
            return;
        }
        if (fates.isEmpty()) {
            report(Words.unknown("case", id, known(suite, SuiteTally::idsToSuggest)), true);
        } else if (fates.stream().allMatch(fate -> fate == CaseOutcome.RETIRED)) {
            report("case '" + id + "' is required, but it is retired", true);
        }
    }

    private void checkJudge(JudgeRule rule) {
        if (plan.runsInFull(rule.suite())
                && isAmong("grader", rule.grader(), known(rule.suite(), SuiteTally::graders))
                && plan.named(rule.suite()).stream()
                        .flatMap(suite -> judges.getOrDefault(suite.name(), List.of()).stream())
                        .noneMatch(
                                judge -> rule.grader() == null || judge.grader().equals(rule.grader()))) {
            report(rule.noJudgeMessage(), true);
        }
    }

    private void checkScope(MetricRule rule) {
        if (!plan.runsInFull(rule.suite) || rule.scope.isWhole()) {
            return;
        }
        boolean tagKnown = isAmong("tag", rule.scope.tag(), known(rule.suite, SuiteTally::tags));
        boolean graderKnown = isAmong("grader", rule.scope.grader(), known(rule.suite, SuiteTally::graders));
        if (tagKnown && graderKnown && tallies(rule.suite).allMatch(each -> each.slice(rule.scope) == null)) {
            report("no case has both tag '" + rule.scope.tag() + "' and grader '" + rule.scope.grader() + "'", true);
        }
    }

    private void checkSize(MetricRule rule, String suite) {
        Slice slice = tally.suite(suite).slice(rule.scope);
        if (slice == null || slice.cases() == 0) {
            return;
        }
        int needed = rule.metric.trialsNeeded();
        if (slice.fewestTrials() < needed) {
            boolean none = slice.mostTrials() < needed;
            String has = none
                    ? "suite '" + suite + "' has " + slice.mostTrials()
                    : "a case of suite '" + suite + "' has " + slice.fewestTrials();
            report(
                    rule.metric + " needs " + needed + " trials of each case, and " + has,
                    none && rule.metric.isQuality());
        } else if (rule.confidence != null) {
            checkReach(rule, suite, slice.cases());
        }
    }

    private void checkReach(MetricRule rule, String suite, long cases) {
        Fraction best = switch (rule.limit) {
            case MIN, MAX_DROP -> Fraction.ONE;
            case MAX -> Fraction.ZERO;
            case MAX_RISE -> Fraction.ONE.negated();
        };
        // Clusters are counted by suite, so a part of one is given the benefit of the doubt.
        Sample perfect = cases == tally.suite(suite).whole().cases()
                ? clusters.sampleOf(suite, cases, best)
                : Sample.EMPTY.plus(best, cases);
        SampleRange bracket = new SampleRange(perfect, perfect, rule.limit.needsBaseline());
        if (FigureRange.of(rule, bracket).decide(rule) != Decision.PASS) {
            MetricPhrases words = new MetricPhrases(rule);
            OptionalLong needed = FigureRange.clustersToSettle(rule, bracket);
            report(
                    words.subject(suite) + " " + words.met() + words.confidence() + ": no result could clear this with "
                            + MetricPhrases.size(perfect.sizes()) + "; "
                            + (needed.isPresent()
                                    ? "about " + Words.number(needed.getAsLong()) + " are needed"
                                    : "ease the threshold or drop 'confidence'"),
                    false);
        }
    }

    private boolean isAmong(String what, @Nullable String name, Collection<String> known) {
        if (name == null || known.contains(name)) {
            return true;
        }
        report(Words.unknown(what, name, known), true);
        return false;
    }

    private List<String> known(@Nullable String suite, Function<SuiteTally, Collection<String>> names) {
        return tallies(suite)
                .flatMap(each -> names.apply(each).stream())
                .distinct()
                .toList();
    }

    private Stream<SuiteTally> tallies(@Nullable String suite) {
        return plan.named(suite).stream().map(each -> tally.suite(each.name()));
    }

    private void report(String message, boolean fatal) {
        flaws.add(new Gate.Flaw(index, message, fatal ? Gate.Severity.ERROR_IN_CASES : Gate.Severity.WARNING));
    }
}
