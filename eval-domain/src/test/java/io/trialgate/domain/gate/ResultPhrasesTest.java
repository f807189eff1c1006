package io.trialgate.domain.gate;

import static io.trialgate.domain.Results.result;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Results;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.SuitePlan.Extent;
import io.trialgate.domain.results.Estimate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultPhrasesTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "0.00001, 0.1", "0.9188, 91.9", "0.99999, 99.9", "1, 100"})
    void aShareNeverRoundsToNoneOrAll(double share, String shown) {
        assertThat(ResultPhrases.percent(share)).isEqualTo(shown);
    }

    @Test
    void figuresComeWithTheirIntervals() {
        assertThat(ResultPhrases.rate(new Estimate(0.5, 0.25, 1.0))).isEqualTo("50.0% (25.0–100)");
        assertThat(ResultPhrases.rate(Estimate.of(0.5))).isEqualTo("50.0%");
        assertThat(ResultPhrases.change(new Estimate(0, -0.049, 0.028))).isEqualTo("0.0 (−4.9 to +2.8)");
        assertThat(ResultPhrases.change(Estimate.of(0.01))).isEqualTo("+1.0");
    }

    @Test
    void aDifferenceNeedsAComparableBaseline() {
        Run run = Run.of().suite("s", "p f");
        assertThat(ResultPhrases.difference(run.result().baseline())).isEmpty();
        assertThat(ResultPhrases.difference(run.before("s", "p p").result().baseline()))
                .startsWith("−50.0 (");
        Run unlike = Run.of().suite("s", "p").before("s", "other", Results.cases("p"));
        assertThat(ResultPhrases.difference(unlike.result().baseline())).isEqualTo("not comparable");
        assertThat(unlike.remarks()).containsExactly(unlike.result().baseline().obstacle());
    }

    @Test
    void remarksSayWhatTheRowDoesNot() {
        assertThat(Run.of().suite("s", "p f").remarks()).isEmpty();
        assertThat(Run.of().suite("s", "ppp pvv ttn fff").remarks())
                .containsExactly("2 forbidden_tool", "2 target_error, 1 not_run", "pass^3 25.0%, pass@3 50.0%");
        assertThat(Run.of()
                        .suite("s", List.of(Results.graded("a", Grade.pass(0.75))))
                        .remarks())
                .containsExactly("score 0.750");
        assertThat(Run.of()
                        .suite(
                                "s",
                                List.of(
                                        Results.spending("a", 1000, 10, "0.1"),
                                        Results.spending("b", 3000, 20, "0.023456")))
                        .remarks())
                .containsExactly("p50 2,000 ms, p95 2,900 ms, 30 tokens, cost 0.1235");
        assertThat(Run.of()
                        .before("s", "p p p")
                        .suite("s", List.of(result("c0", "f"), result("c1", "f"), result("x", "p")))
                        .remarks())
                .containsExactly("2 regressed, 1 gone, 1 new");
    }

    @Test
    void aHoldoutTellsItsGapAndItsWear() {
        assertThat(Run.of()
                        .holdout("h", 2, "p f")
                        .suite("a", "p")
                        .suite("b", "p")
                        .holdout("other", 9, "p")
                        .remarks())
                .satisfiesExactly(
                        gap -> assertThat(gap).startsWith("gap to a and b, in points: −50.0 ("),
                        wear -> assertThat(wear).isEqualTo("2 exposures, with this run"));
        assertThat(Run.of().holdout("h", 0, "p").remarks()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p  | pass | ''
            f  | FAIL | ', 1 rule not met'
            vv | FAIL | ', 2 critical failures'
            e  | OPEN | ', 1 rule still open'
            """)
    void theDecisionGivesItsGrounds(String trials, String mark, String grounds) {
        Run run = Run.of().suite("a", "p").suite("b", "p").suite("s", trials);
        assertThat(ResultPhrases.mark(run.reason())).isEqualTo(mark);
        assertThat(ResultPhrases.decisionSummary(run.outcome())).isEqualTo(grounds);
    }

    @Test
    void saysWhatWasLeftOut() {
        assertThat(ResultPhrases.decisionSummary(Run.of()
                        .suite("h", SuiteKind.HOLDOUT, Extent.NOTHING, List.of())
                        .outcome()))
                .isEqualTo(", as there is no rule to decide by (a partial run)");
        assertThat(ResultPhrases.leftOut(new SuitePlan("h", SuiteKind.HOLDOUT, "", Extent.NOTHING)))
                .isEqualTo("h is a holdout, which runs only with --holdout");
        assertThat(ResultPhrases.leftOut(new SuitePlan("s", SuiteKind.REGRESSION, "", Extent.CRITICAL_CASES)))
                .isEqualTo("s was left out, but for any critical cases");
    }

    @ParameterizedTest
    @CsvSource({"p, s/a", "f, s/a: g: wrong"})
    void aHeadlineGivesTheCause(String trial, String headline) {
        CaseResult result = result("a", trial);
        assertThat(ResultPhrases.headline(new TrialRecord(
                        "s",
                        result.label(),
                        result.trials().get(0),
                        TrialRecord.Disclosure.SHOWN,
                        null,
                        Evidence.NONE)))
                .isEqualTo(headline);
    }
}
