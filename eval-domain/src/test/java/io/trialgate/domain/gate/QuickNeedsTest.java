package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Results;
import io.trialgate.domain.Status;
import io.trialgate.domain.internal.statistics.ClusterSizes;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.internal.statistics.WorstCaseBound;
import io.trialgate.domain.results.Figures;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which cases a quick run needs, and how many. */
class QuickNeedsTest {
    private static final MetricRule HALF = Rule.passRate().atLeast(0.5);
    private static final MetricRule HALF_SCORE = Rule.score().atLeast(0.5);

    private static List<CaseResult> cases(int count, IntFunction<CaseResult> byPlace) {
        return IntStream.range(0, count).mapToObj(byPlace).toList();
    }

    private static List<CaseResult> scoring(int count, double score) {
        return cases(count, i -> Results.graded("c" + i, Grade.pass(score)));
    }

    private static long casesRun(Run run) {
        return run.quick(1).early().casesRun();
    }

    @Test
    void rulesOnQualityShareTheRiskOfAFailAndNotThatOfAPass() {
        Rule[] twoBets = {HALF_SCORE, HALF_SCORE.grader("g0")};
        Rule[] oneBet = {HALF_SCORE, Rule.metric("error_rate").atMost(0.5)};
        long toFailAlone = casesRun(Run.of(HALF_SCORE).suite("s", scoring(300, 0.4)));

        assertThat(casesRun(Run.of(twoBets).suite("s", scoring(300, 0.4)))).isGreaterThan(toFailAlone);
        assertThat(casesRun(Run.of(oneBet).suite("s", scoring(300, 0.4)))).isEqualTo(toFailAlone);
        assertThat(casesRun(Run.of(twoBets).suite("s", scoring(300, 0.6)))).isEqualTo(toFailAlone);
    }

    @Test
    void aDropWithConfidenceAsksForTheTotalThatItsWidestBoundNeeds() {
        ClusterSizes sizes = Sample.EMPTY.plus(Fraction.ONE, 400).sizes();
        WorstCaseBound bound = WorstCaseBound.ofDifferences(sizes, 0.75);
        MetricRule drop = Rule.score().maxDrop(0.2).confidence(0.99);
        // Of the baseline's 400 cases 40 are gone. They score 0 towards a pass, and 1 towards a fail.
        double toPass = 400 * (0.75 + bound.meanToStayAbove(-0.2, 0.99)) / 360;
        double notToFail = (400 * (0.75 + bound.meanToStayBelow(-0.2, 0.99)) - 40) / 360;

        assertThat(casesRun(afterScoring(drop, toPass + 0.03)))
                .isEqualTo(casesRun(afterScoring(Rule.score().atLeast(toPass), toPass + 0.03)));
        assertThat(casesRun(afterScoring(drop, notToFail - 0.05)))
                .isEqualTo(casesRun(afterScoring(Rule.score().atLeast(notToFail), notToFail - 0.05)));
    }

    private static Run afterScoring(Rule rule, double score) {
        return Run.of(rule).suite("s", scoring(360, score)).before("s", "graders", scoring(400, 0.75));
    }

    @Test
    void criticalCasesLowerWhatTheOthersMustReach() {
        List<CaseResult> others = scoring(300, 0.5);
        Run mixed = Run.of(Rule.score().atLeast(0.55))
                .suite("s", cases(400, i -> i < 300 ? others.get(i) : Results.critical("k" + i, "p")));

        long ofOthers = casesRun(Run.of(Rule.score().atLeast(0.4)).suite("s", others));

        // By then the gate looks only after every few cases, which costs two more.
        assertThat(casesRun(mixed)).isEqualTo(100 + ofOthers + 2);
    }

    @Test
    void aRequiredCaseAndAnErrorRateOfATagNeedOnlyTheirOwnCases() {
        Run run = Run.of(
                        HALF,
                        Rule.require("c0"),
                        Rule.metric("error_rate").atMost(0.1).tag("t"))
                .suite("s", cases(300, i -> Results.result("c" + i, i < 270 ? "p" : "f", i % 30 == 1 ? "t" : "u")));
        Outcome outcome = run.quick(1);

        assertThat(outcome.decision()).isEqualTo(Decision.PASS);
        assertThat(outcome.early().casesRun()).isLessThan(60);
    }

    @Test
    void aLatencyThatIsTooHighSoFarDoesNotStopIt() {
        List<CaseResult> begun = cases(50, i -> {
            CaseResult slow = Results.spending("c" + i, 900, 1, "0.5");
            return i == 0 ? slow : Results.notRun(slow);
        });
        QuickGate gate = Run.of(HALF, Rule.metric("latency_p95").atMost(20))
                .suite("s", begun)
                .quickGate(1);

        assertThat(gate.needsMoreOf("s")).isTrue();
    }

    @Test
    void aGateThatHasFailedBeforehandNeedsNothing() {
        Run run = Run.of(HALF, Rule.exposures(1)).holdout("h", 5, "n ".repeat(30));

        assertThat(run.quickGate(1).needsMoreOf("h")).isFalse();
        assertThat(run.quick(1).early()).isEqualTo(new EarlyResult(30, 0, 0.01, 30, null, 1));
    }

    @Test
    void aHoldoutKeepsItsExposuresAndHasNoGap() {
        Run run = Run.of(HALF).suite("s", "p ".repeat(100)).holdout("h", 2, "p ".repeat(100));
        HoldoutResult whole = run.outcome().holdouts().get(0);

        assertThat(run.quick(1).holdouts())
                .containsExactly(new HoldoutResult("h", whole.exposures(), whole.development(), null));
    }

    @Test
    void aJudgeIsStillListed() {
        Run run = Run.of(HALF).suite("s", "p ".repeat(100)).judges("s", new JudgePlan("g", "digest", true));

        assertThat(run.quick(1).judges()).hasSize(1).isEqualTo(run.outcome().judges());
    }

    @Test
    void aTagsFiguresRestOnAllTheCasesThatWereDrawnForIt() {
        IntFunction<String> tag = i -> i % 4 == 0 ? "hard" : "easy";
        List<CaseResult> before = cases(400, i -> Results.result("c" + i, i % 16 == 0 ? "f" : "p", tag.apply(i)));
        List<CaseResult> after = cases(400, i -> Results.result("c" + i, "p", tag.apply(i)));
        Outcome outcome = Run.of(HALF, Rule.passRate().maxDrop(0.01).tag("hard"))
                .suite("s", after)
                .before("s", "graders", before)
                .quick(1);
        Figures hard = outcome.suites().get(0).byTag().get("hard");
        Reason drop = Iterables.getLast(outcome.reasons());

        assertThat(hard.metric("pass_rate").orElseThrow().value()).isEqualTo(1);
        assertThat(drop.text()).endsWith(" in " + hard.count(Status.PASSED) + " of 100 cases)");
        assertThat(drop.remedy()).isEqualTo(Reason.Remedy.NONE);
    }

    @Test
    void aCaseCountsTowardsADropByATagThatItHasGainedOrLost() {
        List<CaseResult> tagged = cases(200, i -> Results.result("c" + i, "p", "t"));
        List<CaseResult> failing = cases(200, i -> Results.result("c" + i, "f", "t"));
        MetricRule drop = Rule.passRate().maxDrop(0.1).tag("t");
        Rule covering = Rule.passRate().atLeast(0);

        assertThat(List.of(
                        Run.of(covering, drop).suite("s", "f ".repeat(200)).before("s", "graders", tagged),
                        Run.of(covering, drop).suite("s", failing).before("s", "p ".repeat(200))))
                .allSatisfy(run -> {
                    assertThat(run.quick(1).decision()).isEqualTo(Decision.FAIL);
                    assertThat(casesRun(run)).isLessThan(20);
                });
    }
}
