package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Results;
import io.trialgate.domain.results.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Quick runs of made-up suites of 200 cases, in many orders. {@code -Drepeats=N} sets how many. */
@Tag("simulation")
class QuickRiskTest {
    private static final int REPEATS = Integer.getInteger("repeats", 40);
    private static final int IN_FLIGHT = 8;
    private static final MetricRule MIN = Rule.passRate().atLeast(0.7);
    private static final MetricRule DROP = Rule.passRate().maxDrop(0.05);

    static Stream<Arguments> atAndJustUnderTheThreshold() {
        MetricRule score = Rule.score().atLeast(0.5);
        MetricRule scoreDrop = Rule.score().maxDrop(0.05);
        MetricRule all = Rule.passAll(2).atLeast(0.5);
        Run high = Run.of(Rule.passRate().atLeast(0.95));
        return Stream.of(
                passes("min", suite(MIN, passing(140))),
                fails("min", suite(MIN, passing(139))),
                fails("a high min", high.suite("s", passing(189))),
                passes("true forecasts", suite(MIN, passing(140)).before("s", passing(140))),
                fails("fair forecasts", suite(MIN, passing(139)).before("s", "f ".repeat(15) + "p ".repeat(150))),
                fails("opposite forecasts", suite(MIN, passing(139)).before("s", "f ".repeat(139) + "p ".repeat(61))),
                passes(
                        "max_drop",
                        suite(DROP, "f ".repeat(30) + "p ".repeat(140) + "f ".repeat(30))
                                .before("s", passing(150))),
                fails(
                        "max_drop",
                        suite(DROP, "f ".repeat(31) + "p ".repeat(139) + "f ".repeat(30))
                                .before("s", passing(150))),
                passes("scores", Run.of(score).suite("s", scores(i -> i / 199.0))),
                fails("scores", Run.of(score).suite("s", scores(i -> i / 200.0))),
                fails("a few bad scores", Run.of(score).suite("s", scores(i -> i < 20 ? 0 : 0.555))),
                fails(
                        "max_drop of scores",
                        Run.of(scoreDrop)
                                .suite("s", scores(i -> i < 13 ? 0 : 0.8))
                                .before("s", "graders", scores(i -> 0.8))),
                passes("pass^2", suite(all, "ppp ".repeat(80) + "pfp ".repeat(60) + "ffp ".repeat(60))),
                fails("pass^2", suite(all, "ppp ".repeat(80) + "pfp ".repeat(59) + "ffp ".repeat(61))),
                fails("repeats", suite(MIN, "ppp ".repeat(100) + "pfp ".repeat(59) + "fff ".repeat(41))),
                passes("outages", suite(MIN, "p ".repeat(140) + "e ".repeat(5) + "f ".repeat(55))),
                fails("outages", suite(MIN, "p ".repeat(134) + "e ".repeat(5) + "f ".repeat(61))),
                isOpen("outages", suite(MIN, "p ".repeat(139) + "e ".repeat(20) + "f ".repeat(41))),
                isOpen("one outage", suite(MIN, "p ".repeat(139) + "e " + "f ".repeat(60))),
                passes(
                        "three suites",
                        suite(MIN, passing(140)).suite("t", passing(140)).suite("u", passing(140))),
                fails("one of two suites", suite(MIN, passing(139)).suite("t", passing(190))),
                fails(
                        "a tag",
                        Run.of(MIN, MIN.tag("odd"))
                                .suite(
                                        "s",
                                        cases(i -> Results.result(
                                                "c" + i,
                                                i % 2 == 0 || i < 138 ? "p" : "f",
                                                i % 2 == 0 ? "even" : "odd")))),
                fails(
                        "critical cases",
                        Run.of(MIN)
                                .suite(
                                        "s",
                                        cases(i -> i < 40
                                                ? Results.critical("c" + i, "p")
                                                : Results.result("c" + i, i < 139 ? "p" : "f")))),
                fails("unequal clusters", Run.of(MIN).suite("s", clustered(passing(139)))),
                isOpen("changed, gone and new cases", changedGoneAndNew()),
                isOpen("confidence, just short of a pass", suite(MIN.confidence(0.95), passing(150))),
                isOpen("confidence, just short of a fail", suite(MIN.confidence(0.95), passing(129))),
                isOpen("confidence and clusters", Run.of(MIN.confidence(0.95)).suite("s", clustered(passing(170)))));
    }

    @ParameterizedTest
    @MethodSource
    void atAndJustUnderTheThreshold(Run run, Decision whole, TestInfo test) {
        Multiset<Decision> decisions = EnumMultiset.create(Decision.class);
        IntStream.range(0, REPEATS)
                .forEach(seed -> decisions.add(run.quick(seed, IN_FLIGHT).decision()));
        System.out.println(test.getDisplayName() + ": " + decisions);

        assertThat(run.decision()).isEqualTo(whole);
        assertThat(decisions.elementSet()).isSubsetOf(whole, Decision.PASS, Decision.FAIL);
        decisions.elementSet().remove(whole);
        decisions.forEachEntry((wrong, count) -> assertThat(count).isLessThanOrEqualTo(mostByChance(QuickGate.RISK)));
    }

    static Stream<Arguments> theIntervalHoldsWhereTheRunStopped() {
        return Stream.of(
                arguments(named("near", suite(MIN, passing(156)))),
                arguments(named("far below", suite(MIN, passing(80)))),
                arguments(named("nearly all pass", suite(MIN, passing(194)))),
                arguments(named("clusters", Run.of(MIN).suite("s", clustered(passing(100))))),
                arguments(named(
                        "skewed scores", Run.of(Rule.score().atLeast(0.6)).suite("s", scores(i -> i < 10 ? 0 : 0.9)))),
                arguments(named("a drop", suite(DROP, passing(110)).before("s", passing(150)))));
    }

    @ParameterizedTest
    @MethodSource
    void theIntervalHoldsWhereTheRunStopped(Run run, TestInfo test) {
        double whole = run.reason().measure().observed().value();
        List<Estimate> early = IntStream.range(0, REPEATS)
                .mapToObj(seed -> Iterables.getLast(run.quick(seed).reasons()))
                .filter(reason -> reason.text().contains("at a risk of"))
                .map(reason -> reason.measure().observed())
                .toList();
        long missed = early.stream()
                .filter(interval -> whole < interval.low() || whole > interval.high())
                .count();
        System.out.println(test.getDisplayName() + ": " + missed + " of " + early.size() + " missed");

        assertThat(early.size()).isGreaterThan(REPEATS / 2);
        assertThat(missed).isLessThanOrEqualTo(early.size() / 20);
    }

    /** A count that a rate this high exceeds in one set of repeats in a thousand. */
    private static int mostByChance(double rate) {
        return BinomialDistribution.of(REPEATS, rate).inverseCumulativeProbability(0.999);
    }

    /** At worst the 200 pairs lose 11: 4 cases are gone, 4 changed ones fail and 3 regress. The 50 new ones all pass. */
    private static Run changedGoneAndNew() {
        List<CaseResult> cases = new ArrayList<>(Results.cases("f ".repeat(7) + "p ".repeat(189)));
        IntStream.range(0, 4).forEach(i -> cases.set(i, Results.reworded(cases.get(i))));
        IntStream.range(0, 50).forEach(i -> cases.add(Results.result("new" + i, "p")));
        return Run.of(DROP).suite("s", cases).before("s", passing(200));
    }

    private static Arguments passes(String name, Run run) {
        return arguments(named(name, run), Decision.PASS);
    }

    private static Arguments fails(String name, Run run) {
        return arguments(named(name, run), Decision.FAIL);
    }

    private static Arguments isOpen(String name, Run run) {
        return arguments(named(name, run), Decision.INCONCLUSIVE);
    }

    private static Run suite(MetricRule rule, String spelling) {
        return Run.of(rule).suite("s", spelling);
    }

    private static String passing(int cases) {
        return "p ".repeat(cases) + "f ".repeat(200 - cases);
    }

    private static List<CaseResult> cases(IntFunction<CaseResult> byPlace) {
        return IntStream.range(0, 200).mapToObj(byPlace).toList();
    }

    private static List<CaseResult> scores(IntToDoubleFunction byPlace) {
        return cases(i -> Results.graded("c" + i, Grade.pass(byPlace.applyAsDouble(i))));
    }

    /** Clusters of 1, 3, 5 and so on, so that the last cases are in the largest. */
    private static List<CaseResult> clustered(String spelling) {
        List<CaseResult> alone = Results.cases(spelling);
        return cases(i -> Results.inCluster("k" + (int) Math.sqrt(i), alone.get(i)));
    }
}
