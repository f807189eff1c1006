package io.trialgate.domain.agreement;

import static io.trialgate.domain.agreement.ScorecardTest.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.trialgate.domain.Scorecards;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import org.junit.jupiter.api.Test;

class CorrectionTest {
    private static final SampleRange SEVENTY = new Share(70, 30, 0).bracket();

    @Test
    void matchesTheFormulaWorkedWithSciPy() {
        Scorecard judge = Scorecards.of("pp ".repeat(88)
                + "pf ".repeat(10)
                + "p? ".repeat(2)
                + "ff ".repeat(77)
                + "fp ".repeat(20)
                + "f? ".repeat(3));
        Estimate rate = Correction.of(new Share(100, 90, 10).bracket(), 0.1, judge.confusion())
                .rate();
        assertThat(rate.value()).isCloseTo(0.4694343, within(1e-6));
        assertThat(rate.low()).isCloseTo(0.3220949, within(1e-6));
        assertThat(rate.high()).isCloseTo(0.6640126, within(1e-6));
    }

    @Test
    void staysBetweenNoneAndAll() {
        Confusion judge = table(90, 10, 20, 80).confusion();
        assertThat(Correction.of(new Share(100, 0, 0).bracket(), 0, judge)
                        .rate()
                        .value())
                .isEqualTo(1);
        assertThat(Correction.of(new Share(0, 100, 0).bracket(), 0, judge)
                        .rate()
                        .value())
                .isZero();
    }

    @Test
    void saysWhyItRefuses() {
        assertThat(Correction.of(SEVENTY, 0, Scorecards.of("11 22").confusion()).refusal())
                .contains("on pairs");
        assertThat(Correction.of(SEVENTY, 0, table(0, 0, 1, 9).confusion()).refusal())
                .contains("items that people passed");
        assertThat(Correction.of(SEVENTY, 0, table(599, 401, 400, 600).confusion())
                        .refusal())
                .contains("better than chance");
        assertThat(Correction.of(SEVENTY, 0, table(600, 400, 400, 600).confusion())
                        .refusal())
                .isNull();
        assertThat(Correction.of(
                                new Share(0, 5, 5).bracket(),
                                0.5,
                                table(90, 10, 20, 80).confusion())
                        .refusal())
                .contains("no verdict");
    }
}
