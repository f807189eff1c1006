package io.trialgate.domain.gate;

import static io.trialgate.domain.Results.cases;
import static io.trialgate.domain.Results.graded;
import static io.trialgate.domain.Results.result;
import static io.trialgate.domain.Results.spend;
import static io.trialgate.domain.Results.spending;
import static io.trialgate.domain.gate.Decision.FAIL;
import static io.trialgate.domain.gate.Decision.INCONCLUSIVE;
import static io.trialgate.domain.gate.Decision.PASS;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Reason.Remedy;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.SuiteResult;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThresholdTest {
    private static final MetricRule MIN_90 = Rule.passRate().atLeast(0.9);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9    | 1   | 0 | PASS         | NONE            | 0   | s: pass rate 90% is at least 90%
            8    | 2   | 0 | FAIL         | READ_FAILURES   | 2   | s: pass rate 80% is below 90%
            2249 | 251 | 0 | FAIL         | READ_FAILURES   | 251 | s: pass rate 89.96% is below 90%
            2499 | 1   | 0 | PASS         | NONE            | 0   | s: pass rate 99.96% is at least 90%
            441  | 39  | 0 | PASS         | NONE            | 0   | s: pass rate 91.9% is at least 90%
            95   | 2   | 3 | PASS         | NONE            | 0   | s: pass rate 95 to 98% is at least 90%
            50   | 45  | 5 | FAIL         | READ_FAILURES   | 45  | s: pass rate 50 to 55% is below 90%
            3    | 0   | 7 | INCONCLUSIVE | READ_UNRESOLVED | 7   | s: pass rate 30 to 100% is not shown to be at least 90%: 7 cases are unresolved
            8    | 1   | 1 | INCONCLUSIVE | READ_UNRESOLVED | 1   | s: pass rate 80 to 90% is not shown to be at least 90%: 1 case is unresolved
            """)
    void decidesAtBestAndAtWorst(
            int passed, int failed, int open, Decision decision, Remedy remedy, long named, String text) {
        Reason reason = Run.of(MIN_90)
                .suite("s", "p ".repeat(passed) + "f ".repeat(failed) + "e ".repeat(open))
                .reason();
        assertThat(reason)
                .extracting(
                        Reason::decision, Reason::remedy, each -> each.cases().count(), Reason::text)
                .containsExactly(decision, remedy, named, text);
    }

    @ParameterizedTest
    @CsvSource({
        "pass^2, ppf ppp fff, 4, 4, 9", "pass@2, pff ppf fff, 5, 5, 9", "pass^1, pf ppp, 3, 3, 4",
                "pass@1, pf ppp, 3, 3, 4",
        "pass^2, ppn pfr, 1, 4, 6", "pass@2, ffg, 0, 2, 3", "pass_rate, p t v ffff, 1, 1, 4", "score, p t v g, 1, 2, 4",
        "unstable_rate, pf pp ft pe fe ee, 1, 4, 6", "error_rate, te g f r, 1, 1, 2"
    })
    void measuresRatesExactly(String metric, String cases, double lowest, double highest, double of) {
        Estimate observed = Run.of(Rule.metric(metric).atLeast(0))
                .suite("s", SuiteKind.CAPABILITY, SuitePlan.Extent.WHOLE, cases(cases))
                .reason()
                .measure()
                .observed();
        assertThat(requireNonNullElse(observed.low(), observed.value())).isEqualTo(lowest / of);
        assertThat(requireNonNullElse(observed.high(), observed.value())).isEqualTo(highest / of);
    }

    @Test
    void confidenceNeedsCasesRatherThanTrials() {
        Rule rule = Rule.passRate().atLeast(0.95).confidence(0.95);
        Reason open = Run.of(rule).suite("s", "pppp ".repeat(58)).reason();
        assertThat(open.text())
                .isEqualTo(
                        "s: pass rate 100% is not shown to be at least 95% with 95% confidence (bounds 94.97 to 100%); about 59 cases would settle it");
        assertThat(open.remedy()).isEqualTo(Remedy.ADD_CASES);
        assertThat(Run.of(rule).suite("s", "p ".repeat(59)).decision()).isEqualTo(PASS);
        assertThat(Run.of(rule).suite("s", "p f f").decision()).isEqualTo(FAIL);
        assertThat(Run.of(MIN_90.confidence(0.9))
                        .suite("s", "p ".repeat(9) + "f")
                        .reason()
                        .text())
                .endsWith("too close for more cases to settle");
    }

    @Test
    void scoresMeetTheirThresholdExactly() {
        List<CaseResult> thirds = List.of(
                graded("a", Grade.pass(1 / 3.0)),
                graded("b", Grade.pass(1 / 3.0)),
                graded("c", Grade.pass(), Grade.pass(), Grade.fail(0.5, "")));
        assertThat(Run.of(Rule.score().atLeast(0.5)).suite("s", thirds).reason().text())
                .isEqualTo("s: score 0.5 is at least 0.5");
        assertThat(Run.of(Rule.score().atLeast(0.500000000001))
                        .suite("s", thirds)
                        .decision())
                .isEqualTo(FAIL);
        assertThat(Run.of(Rule.score().atLeast(1 / 3.0))
                        .suite("s", thirds.subList(0, 2))
                        .decision())
                .isEqualTo(PASS);
        assertThat(Run.of(Rule.score().atLeast(0.5))
                        .suite("s", List.of(graded("a", Grade.fail(0.2, ""), Grade.error(""))))
                        .reason()
                        .text())
                .startsWith("s: score 0.1 to 0.6 is not shown");
    }

    @Test
    void observedMetricsCanFailButNotPassWhileTrialsAreNotRun() {
        List<CaseResult> cut =
                List.of(spending("a", 2000, 10, "0.1"), spending("b", 4000, 20, "0.2"), result("c", "n"));
        assertThat(Run.of(Rule.metric("cost").atMost(0.3))
                        .suite("s", cut.subList(0, 2))
                        .reason()
                        .text())
                .isEqualTo("s: cost 0.3 is at most 0.3");
        assertThat(Run.of(Rule.metric("cost").atMost(0.3))
                        .suite("s", cut)
                        .reason()
                        .text())
                .endsWith(": 1 trial did not run");
        assertThat(Run.of(Rule.metric("tokens").atMost(29)).suite("s", cut).decision())
                .isEqualTo(FAIL);
        assertThat(Run.of(Rule.metric("tokens").atLeast(31)).suite("s", cut).decision())
                .isEqualTo(INCONCLUSIVE);
        assertThat(Run.of(Rule.metric("latency_p95").atMost(3000))
                        .suite("s", cut)
                        .reason()
                        .text())
                .isEqualTo("s: latency p95 3,900 ms is above 3,000 ms");
        assertThat(Run.of(Rule.metric("error_rate").atMost(0.5))
                        .suite("s", "p n")
                        .reason()
                        .decision())
                .isEqualTo(INCONCLUSIVE);
        assertThat(Run.of(Rule.metric("error_rate").atMost(0.5))
                        .suite("s", "e n")
                        .reason()
                        .cases()
                        .first())
                .containsExactly("c0");
    }

    @Test
    void whatWasNotMeasuredDoesNotPass() {
        List<CaseResult> partly = List.of(spending("a", 5, 10, "2"), result("b", "p"));
        for (String metric : List.of("cost", "tokens", "latency_p50")) {
            assertThat(Run.of(Rule.metric(metric).atMost(99)).suite("s", "p").decision())
                    .isEqualTo(INCONCLUSIVE);
            assertThat(Run.of(Rule.metric(metric).atMost(99)).suite("s", partly).decision())
                    .isEqualTo(INCONCLUSIVE);
            assertThat(Run.of(Rule.metric(metric).atMost(1)).suite("s", partly).decision())
                    .isEqualTo(FAIL);
        }
        assertThat(Run.of().suite("s", partly).result().figures().metrics())
                .doesNotContainKeys("cost", "tokens", "unstable_rate");
        assertThat(Run.of(Rule.passAll(3).atLeast(0))
                        .suite("s", "ppp pp")
                        .reason()
                        .text())
                .isEqualTo("s: pass^3 was not measured: a case has only 2 trials");
        assertThat(Run.of(MIN_90.tag("none")).suite("s", "p").decision()).isEqualTo(INCONCLUSIVE);
    }

    @Test
    void narrowsByTagAndGrader() {
        List<NamedGrade> grades =
                List.of(new NamedGrade("g", true, Grade.pass()), new NamedGrade("tone", false, Grade.fail("")));
        List<CaseResult> cases = List.of(graded("a", grades, Effort.UNKNOWN, "easy"), result("b", "t", "hard"));
        assertThat(Run.of(MIN_90.tag("easy").grader("g"))
                        .suite("s", cases)
                        .suite("other", "f")
                        .reason()
                        .text())
                .isEqualTo("s, tag easy, grader g: pass rate 100% is at least 90%");
        assertThat(Run.of(MIN_90.tag("hard")).suite("s", cases).reason().decision())
                .isEqualTo(FAIL);
        SuiteResult result = Run.of().suite("s", cases).result();
        assertThat(result.byGrader().get("g").count(Status.TARGET_ERROR)).isOne();
        assertThat(result.byGrader().get("tone").cases()).isOne();
        assertThat(result.byGrader().get("tone").count(Status.FAILED)).isOne();
        assertThat(result.byTag().get("easy").metrics().get("score").value()).isOne();
    }

    @Test
    void reportsEveryMeasuredMetricInOrder() {
        assertThat(Run.of().suite("s", "ppf pppp").result().figures().metrics().keySet())
                .containsExactly(
                        "pass_rate",
                        "pass@2",
                        "pass@3",
                        "pass^2",
                        "pass^3",
                        "score",
                        "unstable_rate",
                        "error_rate",
                        "timeout_rate",
                        "retry_rate");
        Effort effort = new Effort(7, 2, false, spend(1, "0.1"), spend(10, "0.02"));
        SuiteResult result = Run.of()
                .suite(
                        "s",
                        List.of(graded(
                                "a",
                                List.of(new NamedGrade("g", true, Grade.pass().withSpend(spend(100, "0.003")))),
                                effort)))
                .result();
        Map.of(
                        "tokens",
                        111.0,
                        "cost",
                        0.123,
                        "cost_target",
                        0.1,
                        "cost_tools",
                        0.02,
                        "cost_judge",
                        0.003,
                        "latency_p50",
                        7.0,
                        "retry_rate",
                        1.0,
                        "timeout_rate",
                        0.0)
                .forEach((name, value) -> assertThat(
                                result.figures().metrics().get(name).value())
                        .as(name)
                        .isEqualTo(value));
        assertThat(result.byGrader().get("g").metrics().get("tokens")).isEqualTo(Estimate.of(100));
    }

    @Test
    void reportsTwoSidedIntervals() {
        Estimate rate = Run.of()
                .suite("s", "p p p p p f f f f f")
                .result()
                .figures()
                .metrics()
                .get("pass_rate");
        assertThat(rate.low()).isCloseTo(0.187086, within(1e-6));
        assertThat(rate.high()).isCloseTo(0.812914, within(1e-6));
    }

    @Test
    void aMissedTotalBlamesNoCase() {
        assertThat(Run.of(Rule.metric("tokens").atMost(999))
                        .suite("s", List.of(spending("a", 1, 1000, "0")))
                        .reason())
                .extracting(Reason::topic, Reason::remedy, Reason::text)
                .containsExactly(Reason.Topic.THRESHOLD, Remedy.NONE, "s: tokens 1,000 is above 999");
    }

    @Test
    void noOneIsSentForTensOfMillionsOfCases() {
        Reason reason = Run.of(Rule.passRate().atLeast(0.49999).confidence(0.95))
                .suite("s", "p f")
                .reason();
        assertThat(reason.text()).endsWith("too close for more cases to settle");
        assertThat(reason.remedy()).isEqualTo(Remedy.EDIT_EVAL);
    }
}
