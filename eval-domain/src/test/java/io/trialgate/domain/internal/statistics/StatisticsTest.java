package io.trialgate.domain.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Quantiles;
import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.apache.commons.statistics.distribution.BinomialDistribution;

class StatisticsTest {
    @Property(seed = "1", tries = 100)
    void theBoundIsClopperPearsonsOnPassesAndFailures(
            @ForAll @IntRange(min = 1, max = 900) int passed, @ForAll @IntRange(min = 1, max = 900) int failed) {
        Sample sample = Sample.EMPTY.plus(Fraction.ONE, passed).plus(Fraction.ZERO, failed);
        double low = sample.lowerBound(0.95, Fraction.ZERO).toDouble();
        double high = sample.upperBound(0.95).toDouble();
        assertThat(BinomialDistribution.of(passed + failed, low).survivalProbability(passed - 1))
                .isCloseTo(0.05, within(1e-8));
        assertThat(BinomialDistribution.of(passed + failed, high).cumulativeProbability(passed))
                .isCloseTo(0.05, within(1e-8));
    }

    @Example
    void equalValuesStillLeaveDoubt() {
        Sample zeros = Sample.EMPTY.plus(Fraction.ZERO, 20);
        double doubt = 1 - Math.pow(0.05, 1 / 20.0);
        assertThat(new SampleRange(zeros, zeros, false).lowerBound(0.95)).isEqualTo(Fraction.ZERO);
        assertThat(new SampleRange(zeros, zeros, true).lowerBound(0.95).toDouble())
                .isCloseTo(-doubt, within(1e-9));
        assertThat(zeros.upperBound(0.95).toDouble()).isCloseTo(doubt, within(1e-9));
    }

    @Property(seed = "2", tries = 200)
    void boundsEncloseTheMean(@ForAll @Size(min = 1, max = 30) List<@IntRange(min = -4, max = 4) Integer> quarters) {
        Sample sample = Sample.EMPTY;
        for (int each : quarters) {
            sample = sample.plus(Fraction.of(each, 4), 1);
        }
        SampleRange bracket = new SampleRange(sample, sample, true);
        assertThat(sample.mean()).isBetween(bracket.lowerBound(0.5001), bracket.upperBound(0.5001));
    }

    @Property(seed = "3", tries = 100)
    void momentsAreExact(@ForAll List<@LongRange(min = -Moments.ONE, max = Moments.ONE) Long> values) {
        Moments first = new Moments();
        Moments second = new Moments();
        Sample exact = Sample.EMPTY;
        for (long value : values) {
            (value % 2 == 0 ? first : second).add(value);
            exact = exact.plus(Fraction.of(value, Moments.ONE), 1);
        }
        first.merge(second);
        assertThat(first.toSample()).isEqualTo(exact);
    }

    @Property(seed = "4", tries = 100)
    void percentilesInterpolateBetweenRanks(
            @ForAll @Size(min = 1) List<@IntRange(max = 300) Integer> values,
            @ForAll @IntRange(max = 100) int percent) {
        Histogram histogram = new Histogram();
        values.forEach(histogram::add);
        double expected = Quantiles.percentiles().index(percent).compute(values);
        assertThat(histogram.percentile(percent).toDouble()).isCloseTo(expected, within(1e-9));
    }

    @Example
    void fractionsAreEqualByValue() {
        assertThat(Fraction.of(1, 6).plus(Fraction.of(1, 3)))
                .isEqualTo(Fraction.of(new BigDecimal("0.50")))
                .hasSameHashCodeAs(Fraction.of(1, 2));
        assertThat(Fraction.of(new BigDecimal("4E+3"))).isEqualTo(Fraction.of(4000, 1));
        assertThatThrownBy(() -> Fraction.ONE.over(Fraction.ZERO)).isInstanceOf(IllegalArgumentException.class);
    }

    @Example
    void fractionsRoundHalfUpAndHashApart() {
        assertThat(Fraction.of(1, 8).rounded(2)).isEqualTo(new BigDecimal("0.13"));
        assertThat(Fraction.of(3, 8)).hasToString("3/8").doesNotHaveSameHashCodeAs(Fraction.of(5, 8));
    }

    @Example
    void mergedHistogramsHoldBoth() {
        Histogram all = new Histogram();
        Histogram more = new Histogram();
        assertThat(all.isEmpty()).isTrue();
        List.of(10, 10, 40, 70).forEach(more::add);
        all.merge(more);
        assertThat(all.isEmpty()).isFalse();
        all.add(20);
        assertThat(all.percentile(50)).isEqualTo(Fraction.of(20, 1));
    }

    @Example
    void boundsHoldWhateverBecomesOfWhatIsUnresolved() {
        Sample lowest = Sample.EMPTY.plus(Fraction.ONE, 5).plus(Fraction.ZERO, 5);
        Sample highest = Sample.EMPTY.plus(Fraction.ONE, 8).plus(Fraction.ZERO, 2);
        SampleRange bracket = new SampleRange(lowest, highest, false);
        assertThat(bracket.isSettled()).isFalse();
        assertThat(new SampleRange(lowest, lowest, false).isSettled()).isTrue();
        assertThat(bracket.lowerBound(0.95)).isEqualTo(lowest.lowerBound(0.95, Fraction.ZERO));
        assertThat(bracket.upperBound(0.95)).isEqualTo(highest.upperBound(0.95));
    }

    @Property(seed = "5", tries = 200)
    void boundsHoldForBothSamples(@ForAll @Size(min = 1, max = 6) List<@IntRange(min = 1, max = 9) Integer> tenths) {
        Sample rest = Sample.EMPTY;
        for (int each : tenths.subList(1, tenths.size())) {
            rest = rest.plus(Fraction.of(each, 10), 1);
        }
        Sample lowest = rest.plus(Fraction.of(tenths.get(0), 10), 1);
        Sample highest = rest.plus(Fraction.of(tenths.get(0) + 1, 10), 1);
        SampleRange bracket = new SampleRange(lowest, highest, false);
        for (Sample sample : List.of(lowest, highest)) {
            assertThat(bracket.lowerBound(0.999)).isLessThanOrEqualTo(sample.lowerBound(0.999, Fraction.ZERO));
            assertThat(bracket.upperBound(0.999)).isGreaterThanOrEqualTo(sample.upperBound(0.999));
        }
    }
}
