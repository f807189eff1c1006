package io.trialgate.domain.gate;

import static io.trialgate.domain.Scorecards.withMistakes;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Scorecards;
import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.results.Estimate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgePhrasesTest {
    private static final JudgePlan JUDGE = new JudgePlan("g", "d", true);

    @Test
    void aFigureNeverRoundsUpToFlawless() {
        assertThat(JudgePhrases.figure(new Estimate(0.9999, -0.25, 1.0))).isEqualTo("0.999 (−0.250 to 1.000)");
        assertThat(JudgePhrases.figure(Estimate.of(0.5))).isEqualTo("0.500");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pp ff    | κ 1.000 on 2 items
            pp p?    | accuracy 0.500 on 2 items, 1 unreadable verdict
            11 22 12 | κ 0.400 on 3 pairs
            """)
    void aCalibrationFitsALine(String items, String summary) {
        assertThat(JudgePhrases.line(
                        new Calibration("d", 2, "2027-01-02T09:31:00Z", "labels.csv", Scorecards.of(items), List.of())))
                .isEqualTo("calibration 2, 2027-01-02, from labels.csv: " + summary);
    }

    @Test
    void theRateIsCorrectedByTheLatestCalibration() {
        // A judge that errs one time in ten passes 70% where people would pass 75%.
        assertThat(run().calibrated("d", withMistakes(5), withMistakes(1)).remarks())
                .satisfiesExactly(
                        basis -> assertThat(basis)
                                .isEqualTo("judge g has κ 0.800 on 20 items, the latest of 2 calibrations"),
                        rate -> assertThat(rate).startsWith("judge g passed 70.0%, corrected for its errors 75.0% ("));
    }

    @Test
    void saysWhyThereIsNoCorrectedRate() {
        assertThat(run().remarks()).containsExactly("judge g has no calibration against people's labels");
        assertThat(run().calibrated("d", Scorecards.of("11 22")).remarks())
                .containsExactly("judge g has κ 1.000 on 2 pairs");
        assertThat(run().judges("s", new JudgePlan("idle", "d", true))
                        .calibrated("d", withMistakes(1))
                        .remarks())
                .containsExactly("judge idle has κ 0.800 on 20 items");
        assertThat(run().judges("s", JUDGE, new JudgePlan("g", "e", true))
                        .calibrated("d", withMistakes(1))
                        .remarks())
                .contains("judge g has no corrected rate, as several judges of this suite have this name");
    }

    private static Run run() {
        return Run.of()
                .suite("s", "p ".repeat(7) + "f f f")
                .judges("s", JUDGE)
                .suite("other", "p")
                .judges("other", new JudgePlan("elsewhere", "x", true));
    }
}
