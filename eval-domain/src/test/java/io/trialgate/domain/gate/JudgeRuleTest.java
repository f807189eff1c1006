package io.trialgate.domain.gate;

import static io.trialgate.domain.Scorecards.withMistakes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.trialgate.domain.Results;
import io.trialgate.domain.Scorecards;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.gate.Reason.Remedy;
import io.trialgate.domain.gate.SuitePlan.Extent;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeRuleTest {
    private static final JudgePlan JUDGE = new JudgePlan("g", "d", true);
    private static final JudgePlan ADVISER = new JudgePlan("g", "d", false);
    private static final JudgeRule MIN_90 = Rule.judge(Figure.ACCURACY, 0.9);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9    | 1   | 0 |      | PASS         | NONE       | 0.900 is at least 0.9 on 10 items
            8    | 2   | 0 |      | FAIL         | MEND_JUDGE | 0.800 is below 0.9 on 10 items
            2249 | 251 | 0 |      | FAIL         | MEND_JUDGE | 0.8996 is below 0.9 on 2,500 items
            9    | 0   | 1 |      | PASS         | NONE       | 0.900 is at least 0.9 (unreadable verdicts allow 0.900 to 1.000) on 10 items
            8    | 1   | 1 |      | INCONCLUSIVE | MEND_JUDGE | 0.800 is not shown to be at least 0.9 (unreadable verdicts allow 0.800 to 0.900) on 10 items: 1 verdict could not be read
            10   | 0   | 0 | 0.95 | INCONCLUSIVE | ADD_LABELS | 1.000 is not shown to be at least 0.9 with 95% confidence (bounds 0.741 to 1.000) on 10 items
            29   | 0   | 0 | 0.95 | PASS         | NONE       | 1.000 is at least 0.9 with 95% confidence (bounds 0.902 to 1.000) on 29 items
            """)
    void decidesAtBestAndAtWorst(
            int right, int wrong, int unreadable, Double confidence, Decision decision, Remedy remedy, String text) {
        Reason reason = judged(confidence == null ? MIN_90 : MIN_90.confidence(confidence))
                .calibrated("d", Scorecards.of("pp ".repeat(right) + "pf ".repeat(wrong) + "p? ".repeat(unreadable)))
                .reason();
        assertThat(reason)
                .extracting(Reason::decision, Reason::remedy, Reason::judge, Reason::text)
                .containsExactly(decision, remedy, "g", "judge g: accuracy " + text);
    }

    @Test
    void measuresWithBoundsOnlyWhereThereIsDoubt() {
        assertThat(judged(MIN_90).calibrated("d", withMistakes(2)).reason().measure())
                .isEqualTo(new Reason.Measure("judge_accuracy", null, null, Estimate.of(0.8), 0.9, true));
        assertThat(judged(MIN_90)
                        .calibrated("d", Scorecards.of("pp p?"))
                        .reason()
                        .measure()
                        .observed())
                .isEqualTo(new Estimate(0.5, 0.5, 1.0));
    }

    @Test
    void whatWasNotMeasuredDoesNotPass() {
        Run run = judged(Rule.judge(Figure.KAPPA, 0)).calibrated("another", withMistakes(0));
        assertThat(run.reason())
                .extracting(Reason::decision, Reason::remedy, Reason::text)
                .containsExactly(
                        Decision.INCONCLUSIVE,
                        Remedy.CALIBRATE,
                        "judge g: κ was not measured: this model, rubric and prompt have no calibration");
        assertThat(run.calibrated("d", Scorecards.of("pp")).reason().text())
                .endsWith("it needs labels of more than one kind");
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
    }

    @Test
    void theLatestCalibrationCountsAndEarlierMissesAreTold() {
        Run run = judged(MIN_90);
        assertThat(run.calibrated("d", withMistakes(3), withMistakes(2), withMistakes(0), withMistakes(1))
                        .reason()
                        .text())
                .endsWith("0.900 is at least 0.9 on 20 items; 2 earlier calibrations of this judge fell short");
        assertThat(run.calibrated("d", withMistakes(3), withMistakes(0), withMistakes(2))
                        .reason()
                        .text())
                .endsWith("0.800 is below 0.9 on 20 items");
    }

    @Test
    void aGoodJudgeMakesNoPassButABadOneFails() {
        Run run = Run.of(MIN_90)
                .suite("s", SuiteKind.CAPABILITY, Extent.WHOLE, Results.cases("p"))
                .judges("s", JUDGE);
        assertThat(run.calibrated("d", withMistakes(0)).decision()).isEqualTo(Decision.UNGATED);
        assertThat(run.calibrated("d", withMistakes(2)).decision()).isEqualTo(Decision.FAIL);
    }

    @ParameterizedTest
    @CsvSource({"s, g, true", "s, g.tone, true", "s, gg, false", "other, g, false", "s, , false"})
    void aJudgeThatIsNotRequiredDecidesIfARuleReadsIt(String suite, String grader, boolean decides) {
        MetricRule rule = Rule.score().atLeast(0).suite(suite);
        assertThat(judged(grader == null ? rule : rule.grader(grader))
                        .judges("s", ADVISER)
                        .outcome()
                        .judges())
                .extracting(JudgeResult::decides)
                .containsExactly(decides);
    }

    @Test
    void appliesToDecidingJudgesOrToTheOneItNames() {
        assertThat(judgesUnder(MIN_90)).containsExactly("a/g", "same", "b/g");
        assertThat(judgesUnder(MIN_90.suite("b"))).containsExactly("b/g", "same");
        assertThat(judgesUnder(MIN_90.grader("tone"))).containsExactly("tone");
    }

    @Test
    void aRuleWithNoJudgeIsRefusedAndNeverPasses() {
        Run none = judged(MIN_90).judges("s");
        String lack = "judge_accuracy measures a grader that asks a model, and ";
        assertThat(none.flaws())
                .containsExactly(new Gate.Flaw(0, lack + "the decision rests on none", Gate.Severity.ERROR_IN_CASES));
        assertThat(none.reason())
                .extracting(Reason::decision, Reason::text)
                .containsExactly(Decision.INCONCLUSIVE, lack + "the decision rests on none");
        assertThat(judged(MIN_90.grader("g"))
                        .judges("s", new JudgePlan("tone", "d", true))
                        .flaws())
                .extracting(Gate.Flaw::message)
                .containsExactly(lack + "'g' does not");
        assertThat(judged(MIN_90, MIN_90.grader("g"), MIN_90.grader("gg"), MIN_90.suite("ss"))
                        .flaws())
                .extracting(Gate.Flaw::message)
                .containsExactly("unknown grader 'gg'; did you mean 'g'?", "unknown suite 'ss'; did you mean 's'?");
        none.suite("h", SuiteKind.HOLDOUT, Extent.NOTHING, List.of());
        assertThat(none.flaws()).isEmpty();
        assertThat(none.outcome().reasons()).extracting(Reason::topic).doesNotContain(Reason.Topic.JUDGE);
    }

    @Test
    void writesTheFormOfAnEvalFile() {
        assertThat(MIN_90.confidence(0.95).suite("s").grader("g").toValue())
                .isEqualTo(Value.from(Map.of(
                        "metric", "judge_accuracy", "min", 0.9, "confidence", 0.95, "suite", "s", "grader", "g")));
        assertThat(Rule.judge(Figure.KAPPA, 1).toValue())
                .isEqualTo(Value.from(Map.of("metric", "judge_kappa", "min", 1)));
        assertThat(JudgeRule.figureOf("judge_balanced_accuracy")).isEqualTo(Figure.BALANCED_ACCURACY);
    }

    @Test
    void refusesContradictions() {
        Map.<String, Runnable>of(
                        "not 90", () -> Rule.judge(Figure.KAPPA, 90),
                        "not -0.1", () -> Rule.judge(Figure.KAPPA, -0.1),
                        "best at 0", () -> Rule.judge(Figure.PREFERENCE_FAIRNESS, 0),
                        "not 95", () -> MIN_90.confidence(95),
                        "did you mean 'judge_kappa'?", () -> JudgeRule.figureOf("judge_kapa"),
                        "judge_x is a figure of a judge", () -> Rule.metric("judge_x"),
                        "kappa is a figure of a judge", () -> Rule.metric("kappa"))
                .forEach((message, make) -> assertThatIllegalArgumentException()
                        .isThrownBy(make::run)
                        .withMessageContaining(message));
    }

    private static Run judged(Rule... rules) {
        return Run.of(rules).suite("s", "p").judges("s", JUDGE);
    }

    private static List<String> judgesUnder(Rule rule) {
        JudgePlan shared = new JudgePlan("same", "x", true);
        return Run.of(rule)
                .suite("a", "p")
                .suite("b", "p")
                .judges("a", JUDGE, shared, new JudgePlan("tone", "t", false))
                .judges("b", new JudgePlan("g", "other", true), shared)
                .outcome()
                .reasons()
                .stream()
                .map(Reason::judge)
                .filter(Objects::nonNull)
                .toList();
    }
}
