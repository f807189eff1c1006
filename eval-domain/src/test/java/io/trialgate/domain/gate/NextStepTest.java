package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Results;
import io.trialgate.domain.gate.Reason.Remedy;
import io.trialgate.domain.results.CaseIds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NextStepTest {
    private static final MetricRule HALF = Rule.passRate().atLeast(0.5);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p p   |
            p f   | trialgate trials R --status failing
            p e   | trialgate trials R --status unresolved
            p r   | trialgate review R
            pf    | trialgate trials R --status failing
            f     | trialgate trials R --case c0
            f f   | trialgate trials R --status failing
            e     | trialgate trials R --case c0
            e e   | trialgate trials R --status unresolved
            e r   | trialgate review R
            """)
    void leadsToTheTrialsThatNeedALook(String cases, String advice) {
        assertThat(advice(Run.of(HALF).suite("s", cases).outcome(), null)).isEqualTo(advice);
    }

    @Test
    void followsTheGravestReasonIntoItsSuite() {
        assertThat(advice(Run.of().suite("a", "e").suite("b", "p f").outcome(), null))
                .isEqualTo("trialgate trials R --suite b --case c1");
        assertThat(advice(Run.of().suite("a", "e").suite("b", "r").outcome(), null))
                .isEqualTo("trialgate trials R --suite a --case c0");
        assertThat(advice(Run.of().suite("a", "p").suite("b", "r").outcome(), null))
                .isEqualTo("trialgate review R");
    }

    @Test
    void whatIsTypedSurvivesAShell() {
        assertThat(NextStep.spell("run", "評価/a.yaml", "it's $HOME", ""))
                .isEqualTo("trialgate run 評価/a.yaml 'it'\\''s $HOME' ''");
        assertThat(advice(
                        Run.of()
                                .suite("s", List.of(Results.result("--json", "f")))
                                .outcome(),
                        null))
                .isEqualTo("trialgate trials R --status failing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GIVE_BASELINE    |                      | trialgate run e.yaml --baseline RUN
            REGRADE_BASELINE | 20270102-093100-7f3a | trialgate regrade 20270102-093100-7f3a e.yaml, then trialgate gate R
            REGRADE_BASELINE | baseline.json        | trialgate regrade BASELINE_RUN e.yaml, export that, then trialgate gate R --baseline FILE
            RENEW_BASELINE   |                      | run the baseline's target on today's cases and graders, then trialgate run e.yaml --baseline RUN
            ADD_CASES        |                      | add cases, then trialgate run e.yaml
            RUN_ALL_SUITES   |                      | trialgate run e.yaml --holdout
            CALIBRATE        |                      | trialgate calibrate e.yaml --grader tone --labels FILE
            ADD_LABELS       |                      | label more items, then trialgate calibrate e.yaml --grader tone --labels FILE
            MEND_JUDGE       |                      | mend the judge's rubric or model, then trialgate calibrate e.yaml --grader tone --labels FILE
            RENEW_HOLDOUT    |                      | replace more than half of the holdout's cases; trialgate exposures lists what spent it
            EDIT_EVAL        |                      | change the eval as the reason says, then trialgate run e.yaml
            """)
    void wordsEachRemedy(Remedy remedy, String baseline, String advice) {
        Reason reason = new Reason(Reason.Topic.THRESHOLD, Decision.FAIL, null, "", CaseIds.NONE, remedy, null, "tone");
        assertThat(advice(
                        new Outcome(Decision.FAIL, false, 0, List.of(), List.of(reason), List.of(), List.of(), null),
                        baseline))
                .isEqualTo(advice);
    }

    private static String advice(Outcome outcome, String baseline) {
        return new NextStep("R", baseline, outcome, new CommandSteps("e.yaml", NextStep::spell), NextStep::spell)
                .advice()
                .orElse(null);
    }
}
