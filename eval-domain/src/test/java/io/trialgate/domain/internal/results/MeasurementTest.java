package io.trialgate.domain.internal.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Metric;
import org.junit.jupiter.api.Test;

class MeasurementTest {
    private static final Metric PASS_RATE = Metric.of(Metric.Kind.PASS_RATE);

    /** For 90 cases z² is 10/9 · ln(10/0.05²), whose tail is 0.00120. Clopper and Pearson's bound is the 90th root of that. */
    @Test
    void anAnytimeIntervalIsTakenAtTheLevelOfTheNormalMixture() {
        Sample passes = Sample.EMPTY.plus(Fraction.ONE, 90);
        Estimate estimate = Measurement.mean(Fraction.ONE, new SampleRange(passes, passes, false))
                .anytimeEstimate(PASS_RATE);

        assertThat(estimate.low()).isCloseTo(Math.pow(0.00120, 1 / 90.0), within(1e-5));
    }

    @Test
    void aFigureThatIsNoMeanHasNoInterval() {
        assertThat(Measurement.exactly(Fraction.ONE).anytimeEstimate(PASS_RATE)).isEqualTo(Estimate.of(1));
    }
}
