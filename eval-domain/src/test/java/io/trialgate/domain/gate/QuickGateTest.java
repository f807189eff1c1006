package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Results;
import io.trialgate.domain.Status;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuickGateTest {
    private static final MetricRule HALF = Rule.passRate().atLeast(0.5);

    /** A thousand cases, of which this many pass. */
    private static String passing(int cases) {
        return "p ".repeat(cases) + "f ".repeat(1000 - cases);
    }

    private static long casesRun(Outcome outcome) {
        return outcome.early().casesRun();
    }

    private static Reason lastReason(Outcome outcome) {
        return Iterables.getLast(outcome.reasons());
    }

    @Test
    void aClearPassStopsEarlyAndDescribesWhatRan() {
        Outcome outcome = Run.of(HALF).suite("s", passing(800)).quick(1);
        Figures figures = outcome.suites().get(0).figures();
        Estimate rate = figures.metric("pass_rate").orElseThrow();
        long ran = casesRun(outcome);
        long passed = figures.count(Status.PASSED);
        Estimate fixed = Run.of()
                .suite("s", "p ".repeat((int) passed) + "f ".repeat((int) (ran - passed)))
                .result()
                .figures()
                .metric("pass_rate")
                .orElseThrow();

        assertThat(outcome.decision()).isEqualTo(Decision.PASS);
        assertThat(ran).isLessThan(100);
        assertThat(outcome.early()).isEqualTo(new EarlyResult(1000, ran, 0.01, 1000 - ran, null, 1));
        assertThat(rate.value()).isEqualTo(fixed.value());
        assertThat(rate.low()).isLessThan(fixed.low());
        assertThat(rate.high()).isGreaterThan(fixed.high());
        assertThat(lastReason(outcome).text())
                .matches("s: pass rate is at least 50%, at a risk of 1% \\(.+% in " + ran + " of 1,000 cases\\)");
        assertThat(lastReason(outcome).measure().observed()).isEqualTo(rate);
    }

    @Test
    void aClearFailStopsEarly() {
        Outcome outcome = Run.of(HALF).suite("s", passing(200)).quick(1);

        assertThat(outcome.decision()).isEqualTo(Decision.FAIL);
        assertThat(casesRun(outcome)).isLessThan(100);
        assertThat(lastReason(outcome).remedy()).isEqualTo(Reason.Remedy.READ_FAILURES);
    }

    @ParameterizedTest
    @CsvSource({"500, PASS", "499, FAIL"})
    void atTheThresholdItRunsNearlyEverythingAndIsExact(int passes, Decision decision) {
        Outcome outcome = Run.of(HALF).suite("s", passing(passes)).quick(1);

        assertThat(outcome.decision()).isEqualTo(decision);
        assertThat(outcome.suites().get(0).figures().count(Status.NOT_RUN)).isLessThan(20);
    }

    @Test
    void outagesCountBothWays() {
        Outcome outcome =
                Run.of(HALF).suite("s", "p ".repeat(300) + "e ".repeat(700)).quick(1);

        assertThat(outcome.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(outcome.isEarly()).isFalse();
    }

    @Test
    void aSuiteThatMustPassInFullRunsWholeOrUntilItsFirstFailure() {
        Run sound = Run.of(HALF.suite("a")).suite("a", passing(900)).suite("b", passing(1000));
        Outcome broken = Run.of().suite("b", passing(900)).quick(1);

        assertThat(sound.quick(1).suites())
                .extracting(suite -> suite.figures().count(Status.NOT_RUN) > 0)
                .containsExactly(true, false);
        assertThat(QuickGate.demandsOnEveryCase(sound.gate()))
                .singleElement()
                .asString()
                .startsWith("b: with no rule");
        assertThat(broken.decision()).isEqualTo(Decision.FAIL);
        assertThat(broken.suites().get(0).figures().count(Status.FAILED)).isEqualTo(1);
    }

    @Test
    void everyCriticalCaseRunsAndIsNoPartOfTheRate() {
        List<CaseResult> cases = new ArrayList<>(Results.cases(passing(0)));
        IntStream.range(0, 100).forEach(i -> cases.add(Results.critical("k" + i, "p")));
        Outcome outcome = Run.of(HALF).suite("s", cases).quick(1);
        Figures figures = outcome.suites().get(0).figures();

        assertThat(outcome.decision()).isEqualTo(Decision.FAIL);
        assertThat(figures.count(Status.PASSED)).isEqualTo(100);
        assertThat(figures.metric("pass_rate").orElseThrow().value()).isLessThan(0.4);
    }

    @Test
    void aViolationStopsItAtOnce() {
        Outcome outcome = Run.of(Rule.passRate().atLeast(0.9))
                .suite("s", "p ".repeat(900) + "v ".repeat(100))
                .quick(1);

        assertThat(outcome.criticalFailures()).isEqualTo(1);
        assertThat(lastReason(outcome).text())
                .isEqualTo("s: pass rate was not yet shown to be at least 90% when the run stopped");
    }

    @Test
    void aRuleOnATagDrawsOnlyThatTagOnceTheOthersAreSettled() {
        List<CaseResult> cases = new ArrayList<>(Results.cases(passing(1000)));
        IntStream.range(0, 40).forEach(i -> cases.add(Results.result("h" + i, i < 20 ? "p" : "f", "hard")));
        Outcome outcome = Run.of(HALF, HALF.tag("hard")).suite("s", cases).quick(1);

        assertThat(outcome.decision()).isEqualTo(Decision.PASS);
        assertThat(outcome.suites().get(0).byTag().get("hard").count(Status.PASSED))
                .isEqualTo(20);
        assertThat(casesRun(outcome)).isLessThan(70);
    }

    @Test
    void aRequiredCaseAndALatencyNeedTheirCases() {
        List<CaseResult> timed = IntStream.range(0, 200)
                .mapToObj(i -> Results.spending("c" + i, 10, 1, "0.5"))
                .toList();
        Run slow = Run.of(HALF, Rule.metric("latency_p95").atMost(20)).suite("s", timed);

        assertThat(Run.of(HALF, Rule.require("c999"))
                        .suite("s", passing(999))
                        .quick(1)
                        .decision())
                .isEqualTo(Decision.FAIL);
        assertThat(slow.quick(1)).isEqualTo(slow.outcome());
        assertThat(QuickGate.demandsOnEveryCase(slow.gate()))
                .singleElement()
                .asString()
                .startsWith("latency p95 must be at most 20 ms");
    }

    @Test
    void aCostOverItsMaximumStopsItAtOnce() {
        List<CaseResult> paid = IntStream.range(0, 200)
                .mapToObj(i -> Results.spending("c" + i, 10, 1, "0.5"))
                .toList();
        Outcome outcome =
                Run.of(HALF, Rule.metric("cost").atMost(10)).suite("s", paid).quick(1);

        assertThat(outcome.decision()).isEqualTo(Decision.FAIL);
        assertThat(outcome.early()).isEqualTo(new EarlyResult(200, 21, 0.01, 179, 89.5, 1));
    }

    @ParameterizedTest
    @CsvSource({"900, PASS", "700, PASS", "500, FAIL"})
    void aDropIsSettledEarly(int passes, Decision decision) {
        Outcome outcome = Run.of(Rule.passRate().maxDrop(0.05))
                .suite("s", passing(passes))
                .before("s", passing(700))
                .quick(1);

        assertThat(outcome.decision()).isEqualTo(decision);
        assertThat(casesRun(outcome)).isLessThan(200);
        assertThat(outcome.suites().get(0).baseline().paired()).isEqualTo(casesRun(outcome));
    }

    @Test
    void casesThatAreGoneFromTheBaselineCountAgainstAnEarlyPass() {
        Run run = Run.of(Rule.passRate().maxDrop(0.05))
                .suite("s", "p ".repeat(900))
                .before("s", passing(1000));

        assertThat(run.quick(1).decision()).isEqualTo(Decision.INCONCLUSIVE);
    }

    @Test
    void anEarlierRunThatForecastsWellSavesCases() {
        Run alone = Run.of(HALF).suite("s", passing(600));
        Run forecast = Run.of(HALF).suite("s", passing(600)).before("s", passing(600));

        assertThat(casesRun(forecast.quick(1))).isLessThan(casesRun(alone.quick(1)) / 2);
    }

    @Test
    void withConfidenceItAsksWhatTheBoundOfAllCasesWouldBe() {
        MetricRule sure = HALF.confidence(0.95);
        List<CaseResult> copies = IntStream.range(0, 1000)
                .mapToObj(i -> Results.inCluster("k" + i % 3, Results.result("c" + i, "p")))
                .toList();

        assertThat(casesRun(Run.of(sure).suite("s", passing(800)).quick(1))).isLessThan(150);
        assertThat(Run.of(sure).suite("s", passing(520)).quick(1).decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(Run.of(sure).suite("s", copies).quick(1).decision()).isEqualTo(Decision.INCONCLUSIVE);
    }
}
