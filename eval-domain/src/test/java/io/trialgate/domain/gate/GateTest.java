package io.trialgate.domain.gate;

import static io.trialgate.domain.Results.critical;
import static io.trialgate.domain.Results.graded;
import static io.trialgate.domain.Results.result;
import static io.trialgate.domain.SuiteKind.CAPABILITY;
import static io.trialgate.domain.SuiteKind.HOLDOUT;
import static io.trialgate.domain.SuiteKind.REGRESSION;
import static io.trialgate.domain.gate.Decision.FAIL;
import static io.trialgate.domain.gate.Decision.INCONCLUSIVE;
import static io.trialgate.domain.gate.Decision.PASS;
import static io.trialgate.domain.gate.Decision.UNGATED;
import static io.trialgate.domain.gate.SuitePlan.Extent.CRITICAL_CASES;
import static io.trialgate.domain.gate.SuitePlan.Extent.NOTHING;
import static io.trialgate.domain.gate.SuitePlan.Extent.WHOLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Grade;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.gate.Reason.Topic;
import io.trialgate.domain.results.SuiteResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    private static final MetricRule HALF = Rule.passRate().atLeast(0.5);

    @Test
    void onlyAQualityFloorOnTheWholeSuiteCoversIt() {
        List<CaseResult> cases = List.of(result("a", "p", "easy"), result("b", "f"));
        for (Rule rule : List.of(
                HALF.tag("easy"),
                HALF.grader("g"),
                HALF.suite("other"),
                Rule.passRate().atMost(1),
                Rule.metric("error_rate").atLeast(0),
                Rule.require("a"))) {
            assertThat(Run.of(rule).suite("s", cases).suite("other", "p").decision())
                    .as("%s", rule)
                    .isEqualTo(FAIL);
        }
        for (Rule rule : List.of(
                HALF,
                HALF.suite("s"),
                Rule.score().atLeast(0.5),
                Rule.passAt(1).atLeast(0.5),
                Rule.passAll(1).atLeast(0.5))) {
            assertThat(Run.of(rule).suite("s", cases).decision()).as("%s", rule).isEqualTo(PASS);
        }
        assertThat(Run.of().suite("s", cases).reason().text()).startsWith("s: 1 of 2 cases failed, and with no rule");
        assertThat(Run.of().suite("s", CAPABILITY, WHOLE, cases).decision()).isEqualTo(UNGATED);
        assertThat(Run.of(Rule.suites(CAPABILITY))
                        .suite("s", CAPABILITY, WHOLE, cases)
                        .decision())
                .isEqualTo(UNGATED);
    }

    @Test
    void suitesAreNotPooledAndFailOutranksInconclusive() {
        assertThat(Run.of(HALF)
                        .suite("a", "p p p")
                        .suite("b", "f")
                        .suite("c", "n")
                        .decision())
                .isEqualTo(FAIL);
        assertThat(Run.of().suite("a", "p").suite("b", "p r").decision()).isEqualTo(INCONCLUSIVE);
        assertThat(Run.of().suite("a", CAPABILITY, WHOLE, List.of()).decision()).isEqualTo(INCONCLUSIVE);
    }

    @Test
    void criticalFailuresAreCountedByTrial() {
        Outcome outcome = Run.of()
                .suite("s", CAPABILITY, WHOLE, List.of(critical("z", "ftp"), result("b", "fvv"), result("a", "f")))
                .outcome();
        assertThat(outcome.decision()).isEqualTo(FAIL);
        assertThat(outcome.criticalFailures()).isEqualTo(4);
        assertThat(outcome.reasons().get(0).text())
                .isEqualTo("s/b, trial 2: forbidden tool (and 3 more critical failures)");
        assertThat(outcome.reasons().get(0).cases().first()).containsExactly("b", "z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pp | PASS         | s: every trial of 1 critical case passed
            gp | INCONCLUSIVE | s: 1 of 1 critical case is unresolved
            gf | FAIL         | s/a, trial 2: a critical case failed
            t  | FAIL         | s/a, trial 1: a critical case ended in a target error
            """)
    void aPartialRunStillDecidesCriticalCases(String trials, Decision decision, String text) {
        Outcome outcome = Run.of(HALF, Rule.require("elsewhere"))
                .suite("s", REGRESSION, CRITICAL_CASES, List.of(critical("a", trials)))
                .suite("out", HOLDOUT, NOTHING, List.of())
                .outcome();
        assertThat(outcome.decision()).isEqualTo(decision);
        assertThat(outcome.partial()).isTrue();
        assertThat(outcome.reasons()).extracting(Reason::text).containsExactly(text);
        assertThat(outcome.suites()).extracting(SuiteResult::criticalOnly).containsExactly(true);
    }

    @Test
    void requiredCasesPassInEverySuiteThatHasThem() {
        assertThat(Run.of(HALF, Rule.require("c0")).suite("a", "p f").decision())
                .isEqualTo(PASS);
        assertThat(Run.of(HALF, Rule.require("c0"))
                        .suite("a", "p f")
                        .suite("b", "pf p")
                        .decision())
                .isEqualTo(FAIL);
        assertThat(Run.of(HALF, Rule.require("c0").suite("a"))
                        .suite("a", "p f")
                        .suite("b", "pf p")
                        .decision())
                .isEqualTo(PASS);
        assertThat(Run.of(HALF, Rule.require("c1")).suite("a", "p pn").decision())
                .isEqualTo(INCONCLUSIVE);
        assertThat(Run.of(Rule.require("c0", "old"))
                        .suite("a", "p")
                        .retire("a", "old")
                        .reason()
                        .cases()
                        .first())
                .containsExactly("old");
    }

    @Test
    void requiredKindsMustBeThereAndRun() {
        assertThat(Run.of(Rule.suites(REGRESSION)).suite("a", "p").decision()).isEqualTo(PASS);
        assertThat(Run.of(Rule.suites(REGRESSION, HOLDOUT)).suite("a", "p").decision())
                .isEqualTo(FAIL);
        assertThat(Run.of(Rule.suites(HOLDOUT))
                        .suite("a", "p")
                        .suite("h", HOLDOUT, NOTHING, List.of())
                        .decision())
                .isEqualTo(INCONCLUSIVE);
    }

    @Test
    void reasonsComeInTheOrderOfTheirTopics() {
        Outcome outcome = Run.of(
                        Rule.judge(Figure.KAPPA, 0.6), Rule.passRate().maxDrop(0), HALF, Rule.suites(REGRESSION))
                .suite("s", List.of(critical("a", "p")))
                .outcome();
        assertThat(outcome.reasons()).extracting(Reason::topic).containsExactly(Topic.values());
        assertThat(outcome.partial()).isFalse();
    }

    @Test
    void findsFlawsBeforeTheRun() {
        List<CaseResult> planned =
                List.of(result("refund", "nn", "easy"), result("b", "nnn"), graded("c", Grade.skipped()));
        assertThat(Run.of(
                                HALF,
                                HALF.suite("smkoe"),
                                HALF.tag("eazy"),
                                HALF.grader("gg"),
                                HALF.tag("easy").grader("g0"),
                                Rule.require("refnud", "old", "b"),
                                Rule.passAll(4).atLeast(0.5),
                                Rule.passAt(3).atLeast(0.5),
                                Rule.passRate().atLeast(0.95).confidence(0.95),
                                Rule.passRate().atLeast(0.1).confidence(0.95),
                                Rule.metric("error_rate").atMost(0).confidence(0.9))
                        .suite("smoke", planned)
                        .retire("smoke", "old")
                        .flaws())
                .containsExactly(
                        new Gate.Flaw(1, "unknown suite 'smkoe'; did you mean 'smoke'?", Gate.Severity.ERROR),
                        new Gate.Flaw(2, "unknown tag 'eazy'; did you mean 'easy'?", Gate.Severity.ERROR_IN_CASES),
                        new Gate.Flaw(3, "unknown grader 'gg'; did you mean 'g'?", Gate.Severity.ERROR_IN_CASES),
                        new Gate.Flaw(4, "no case has both tag 'easy' and grader 'g0'", Gate.Severity.ERROR_IN_CASES),
                        new Gate.Flaw(5, "unknown case 'refnud'; did you mean 'refund'?", Gate.Severity.ERROR_IN_CASES),
                        new Gate.Flaw(5, "case 'old' is required, but it is retired", Gate.Severity.ERROR_IN_CASES),
                        new Gate.Flaw(
                                6,
                                "pass^4 needs 4 trials of each case, and suite 'smoke' has 3",
                                Gate.Severity.ERROR_IN_CASES),
                        new Gate.Flaw(
                                7,
                                "pass@3 needs 3 trials of each case, and a case of suite 'smoke' has 1",
                                Gate.Severity.WARNING),
                        new Gate.Flaw(
                                8,
                                "smoke: pass rate at least 95% with 95% confidence: no result could clear this with 3 cases; about 59 are needed",
                                Gate.Severity.WARNING),
                        new Gate.Flaw(
                                10,
                                "smoke: error rate at most 0% with 90% confidence: no result could clear this with 3 cases; ease the threshold or drop 'confidence'",
                                Gate.Severity.WARNING));
    }

    @Test
    void aNameMayLiveInWhatWasLeftOut() {
        assertThat(Run.of(HALF.tag("x"), Rule.require("y"), Rule.require("z").suite("a"))
                        .suite("a", "n")
                        .suite("h", HOLDOUT, NOTHING, List.of())
                        .flaws())
                .extracting(Gate.Flaw::rule)
                .containsExactly(2);
    }

    @Test
    void aSuiteOfCriticalCasesAloneHasOneReason() {
        assertThat(Run.of().suite("s", List.of(critical("a", "f"))).outcome().reasons())
                .extracting(Reason::topic)
                .containsExactly(Topic.CRITICAL);
    }

    @Test
    void rulesThatCanBeMetHaveNoFlaw() {
        assertThat(Run.of(HALF.tag("easy").grader("g"))
                        .suite("s", List.of(result("a", "n", "easy")))
                        .flaws())
                .isEmpty();
        assertThat(Run.of(Rule.passAll(2).atLeast(1))
                        .suite("s", REGRESSION, CRITICAL_CASES, List.of(critical("a", "n")))
                        .flaws())
                .isEmpty();
    }
}
