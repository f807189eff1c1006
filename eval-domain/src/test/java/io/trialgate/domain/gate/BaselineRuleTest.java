package io.trialgate.domain.gate;

import static io.trialgate.domain.Results.cases;
import static io.trialgate.domain.Results.result;
import static io.trialgate.domain.Results.reworded;
import static io.trialgate.domain.Results.spending;
import static io.trialgate.domain.gate.Decision.FAIL;
import static io.trialgate.domain.gate.Decision.INCONCLUSIVE;
import static io.trialgate.domain.gate.Decision.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Reason.Remedy;
import io.trialgate.domain.results.Comparison;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.SuiteResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineRuleTest {
    private static final MetricRule NO_DROP = Rule.passRate().maxDrop(0);

    @ParameterizedTest
    @CsvSource({
        "p f, p f, PASS",
        "p f, f p, PASS",
        "p p, p f, FAIL",
        "p f, p, PASS",
        "p p, p, INCONCLUSIVE",
        "p n, p f, INCONCLUSIVE",
        "p n, p p, PASS",
        "p, p f f, PASS",
        "p p p, f f, FAIL",
        "pf, ppff, PASS"
    })
    void pairsCasesById(String before, String after, Decision decision) {
        for (Rule rule : List.of(
                NO_DROP,
                NO_DROP.grader("g"),
                Rule.score().maxDrop(0),
                Rule.passAll(1).maxDrop(0))) {
            assertThat(Run.of(rule)
                            .before("s", before)
                            .suite("s", after)
                            .reason()
                            .decision())
                    .as("%s", rule)
                    .isEqualTo(decision);
        }
    }

    @Test
    void wordsAndMeasuresTheDifference() {
        Reason drop = Run.of(Rule.passRate().maxDrop(0.2))
                .before("s", "p p p p")
                .suite("s", "p f p p")
                .reason();
        assertThat(drop.text()).isEqualTo("s: pass rate change −25 points is beyond the allowed drop of 20 points");
        assertThat(drop.measure())
                .isEqualTo(new Reason.Measure("pass_rate", null, null, Estimate.of(-0.25), -0.2, true));
        assertThat(drop.cases().first()).containsExactly("c1");
        assertThat(Run.of(Rule.metric("error_rate").maxRise(0.5))
                        .before("s", "p p")
                        .suite("s", "p t")
                        .reason()
                        .text())
                .isEqualTo("s: error rate change +50 points is within the allowed rise of 50 points");
    }

    @Test
    void agreementAloneProvesNoSmallMargin() {
        Rule rule = Rule.passRate().maxDrop(0.02).confidence(0.95);
        assertThat(Run.of(rule)
                        .before("s", "p ".repeat(20))
                        .suite("s", "p ".repeat(20))
                        .reason()
                        .text())
                .endsWith("about 149 cases would settle it");
        assertThat(Run.of(rule)
                        .before("s", "p ".repeat(149))
                        .suite("s", "p ".repeat(149))
                        .decision())
                .isEqualTo(PASS);
    }

    @Test
    void listsWhatBecameOfEachCase() {
        SuiteResult result = Run.of()
                .before("s", "p f p p p")
                .suite(
                        "s",
                        List.of(result("c0", "f"), result("c1", "p"), reworded(result("c2", "f")), result("new", "p")))
                .retire("s", "c4")
                .result();
        Comparison pairs = result.baseline();
        assertThat(List.of(
                        pairs.regressed(),
                        pairs.improved(),
                        pairs.changed(),
                        pairs.gone(),
                        pairs.retired(),
                        pairs.added()))
                .extracting(ids -> String.join(",", ids.first()))
                .containsExactly("c0", "c1", "c2", "c3", "c4", "new");
        assertThat(pairs.paired()).isEqualTo(4);
    }

    @Test
    void comparesOnlyLikeWithLike() {
        assertInconclusive(Run.of(NO_DROP).suite("s", "p"), Remedy.GIVE_BASELINE, "no baseline");
        assertInconclusive(
                Run.of(NO_DROP).before("s", "other", cases("p")).suite("s", "p"), Remedy.REGRADE_BASELINE, "regrade");
        assertInconclusive(
                Run.of(NO_DROP).before("s", "f").suite("s", List.of(result("x", "f"))),
                Remedy.RENEW_BASELINE,
                "no case is in both");
        assertInconclusive(
                Run.of(NO_DROP).before("s", "f").suite("s", List.of(reworded(result("c0", "f")))),
                Remedy.RENEW_BASELINE,
                "changed");
        assertInconclusive(
                Run.of(NO_DROP).before("s", "p").before("old", "f f").suite("s", "p"),
                Remedy.RENEW_BASELINE,
                "gone from the eval");
        assertInconclusive(
                Run.of(Rule.passAll(2).maxDrop(0)).before("s", "p").suite("s", "pp"),
                Remedy.RENEW_BASELINE,
                "needs 2 trials");
    }

    @Test
    void retiredAndLeftOutCasesAreNotGone() {
        assertThat(Run.of(NO_DROP)
                        .before("s", "p p")
                        .suite("s", "p")
                        .retire("s", "c1")
                        .decision())
                .isEqualTo(PASS);
        assertThat(Run.of(NO_DROP)
                        .before("old", "p p")
                        .suite("s", "p")
                        .retire("s", "c1")
                        .decision())
                .isEqualTo(PASS);
        assertThat(Run.of(NO_DROP)
                        .before("s", "p")
                        .before("h", "p")
                        .suite("s", "p")
                        .suite("h", SuiteKind.HOLDOUT, SuitePlan.Extent.NOTHING, List.of())
                        .decision())
                .isEqualTo(PASS);
        assertThat(Run.of(NO_DROP.suite("s"))
                        .before("s", "p")
                        .before("old", "p")
                        .suite("s", "p")
                        .decision())
                .isEqualTo(PASS);
    }

    @Test
    void aMovedCaseKeepsItsPair() {
        Outcome moved = Run.of(NO_DROP)
                .before("a", "p p")
                .suite("b", List.of(result("c1", "f")))
                .suite("a", "p")
                .outcome();
        assertThat(moved.reasons()).extracting(Reason::decision).containsExactly(FAIL, PASS);
        assertThat(Run.of(NO_DROP).before("old", "p f").suite("new", "p f").decision())
                .isEqualTo(PASS);
        for (Run notMoved : List.of(
                Run.of().before("a", "p").suite("b", "f").suite("a", "p"),
                Run.of().before("a", "other", cases("p")).suite("b", "f"),
                Run.of().before("a", "p").suite("b", List.of(reworded(result("c0", "f")))))) {
            assertThat(notMoved.result().baseline().added().first()).containsExactly("c0");
        }
    }

    @Test
    void takingATagOffHidesNoRegression() {
        assertThat(Run.of(NO_DROP.tag("t"))
                        .before("s", "graders", List.of(result("c0", "p", "t"), result("c1", "f")))
                        .suite("s", "f p")
                        .reason()
                        .decision())
                .isEqualTo(FAIL);
    }

    @ParameterizedTest
    @CsvSource({"tokens, 15", "cost, 0.3", "latency_p50, 100", "latency_p95, 190"})
    void comparesEffortOverPairedCases(String metric, double rise) {
        List<CaseResult> before = List.of(spending("a", 100, 10, "0.1"), spending("b", 200, 10, "0.1"));
        List<CaseResult> after =
                List.of(spending("a", 100, 15, "0.2"), spending("b", 400, 20, "0.3"), spending("new", 9000, 900, "9"));
        Rule enough = Rule.metric(metric).maxRise(rise);
        assertThat(Run.of(enough)
                        .before("s", "graders", before)
                        .suite("s", after)
                        .decision())
                .isEqualTo(PASS);
        assertThat(Run.of(Rule.metric(metric).maxRise(rise - 0.01))
                        .before("s", "graders", before)
                        .suite("s", after)
                        .decision())
                .isEqualTo(FAIL);
        assertThat(Run.of(enough)
                        .before("s", "graders", before)
                        .suite("s", after.subList(0, 1))
                        .decision())
                .isEqualTo(INCONCLUSIVE);
        for (String unknown : List.of("p", "n")) {
            assertThat(Run.of(enough)
                            .before("s", "graders", List.of(before.get(0), result("b", unknown)))
                            .suite("s", after)
                            .decision())
                    .isEqualTo(INCONCLUSIVE);
        }
        assertThat(new Gate(List.of(enough), List.of()).comparedTimes()).hasSize(metric.startsWith("latency") ? 1 : 0);
    }

    @Test
    void noChangeHasNoSign() {
        assertThat(Run.of(NO_DROP).before("s", "p").suite("s", "p").reason())
                .extracting(Reason::topic, Reason::text)
                .containsExactly(
                        Reason.Topic.BASELINE, "s: pass rate change 0 points is within the allowed drop of 0 points");
    }

    @Test
    void anOutageNeedsNoNewBaseline() {
        assertInconclusive(
                Run.of(NO_DROP).before("s", "p").suite("s", "e"), Remedy.READ_UNRESOLVED, "1 case is unresolved");
    }

    private static void assertInconclusive(Run run, Remedy remedy, String cause) {
        Reason reason = run.reason();
        assertThat(reason.text()).contains(cause);
        assertThat(reason.decision()).isEqualTo(INCONCLUSIVE);
        assertThat(reason.remedy()).isEqualTo(remedy);
    }
}
