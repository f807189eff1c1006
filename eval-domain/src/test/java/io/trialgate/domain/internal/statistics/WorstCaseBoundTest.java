package io.trialgate.domain.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorstCaseBoundTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noSampleOfThatMeanHasALowerBound(boolean ofDifferences) {
        Random random = new Random(7);
        for (int round = 0; round < 150; round++) {
            int steps = 1 + random.nextInt(3);
            int largest = random.nextBoolean() ? 1 : 1 + random.nextInt(12);
            double skew = 4 * random.nextDouble() - 2;
            Sample sample = Sample.EMPTY;
            long baseline = 0;
            for (int cluster = 5 + random.nextInt(80); cluster > 0; cluster--) {
                int size = 1 + random.nextInt(largest);
                int after = step(random, steps, skew);
                int before = !ofDifferences ? 0 : random.nextInt(3) == 0 ? step(random, steps, skew) : after;
                baseline += (long) before * size;
                sample = sample.plusClusters(Fraction.of((long) (after - before) * size, steps), size, 1);
            }
            WorstCaseBound widest = ofDifferences
                    ? WorstCaseBound.ofDifferences(
                            sample.sizes(),
                            (double) baseline / steps / sample.sizes().cases().toDouble())
                    : WorstCaseBound.ofValues(sample.sizes());
            SampleRange range = new SampleRange(sample, sample, ofDifferences);
            double confidence = List.of(0.8, 0.95, 0.99).get(round % 3);
            double mean = sample.mean().toDouble();

            // A threshold that the real bound misses must ask for more than the real mean.
            assertThat(widest.meanToStayAbove(range.lowerBound(confidence).toDouble() + 1e-6, confidence))
                    .as("round %s", round)
                    .isGreaterThan(mean);
            assertThat(widest.meanToStayBelow(range.upperBound(confidence).toDouble() - 1e-6, confidence))
                    .as("round %s", round)
                    .isLessThan(mean);
        }
    }

    @Test
    void forUnrelatedPassesAndFailuresItIsTheBoundItself() {
        Sample sample = Sample.EMPTY.plus(Fraction.ONE, 180).plus(Fraction.ZERO, 20);
        SampleRange range = new SampleRange(sample, sample, false);
        WorstCaseBound widest = WorstCaseBound.ofValues(sample.sizes());

        assertThat(widest.meanToStayAbove(range.lowerBound(0.95).toDouble(), 0.95))
                .isCloseTo(0.9, within(1e-6));
        assertThat(widest.meanToStayBelow(range.upperBound(0.95).toDouble(), 0.95))
                .isCloseTo(0.9, within(1e-6));
        assertThat(widest.meanToStayAbove(0.99, 0.95)).isInfinite();
    }

    @ParameterizedTest
    @CsvSource({"176, 0.9, 34, 0, 0.95", "174, 0.85, 11, 0, 0.999", "195, 1, 36, 0.6, 0.51"})
    void itHoldsForOneLargeClusterThatScoresLow(
            int singles, BigDecimal score, int size, BigDecimal ofCluster, double confidence) {
        Sample sample = Sample.EMPTY
                .plus(Fraction.of(score), singles)
                .plusClusters(Fraction.of(ofCluster).times(Fraction.of(size, 1)), size, 1);
        double bound =
                new SampleRange(sample, sample, false).lowerBound(confidence).toDouble();

        assertThat(WorstCaseBound.ofValues(sample.sizes()).meanToStayAbove(bound + 1e-6, confidence))
                .isGreaterThan(sample.mean().toDouble());
    }

    @Test
    void oneDuplicateInAThousandCostsLittle() {
        Sample sample =
                Sample.EMPTY.plus(Fraction.ONE, 900).plus(Fraction.ZERO, 98).plusClusters(Fraction.ZERO, 2, 1);
        double bound = new SampleRange(sample, sample, false).lowerBound(0.95).toDouble();

        // With no duplicate the bound is 0.883.
        assertThat(bound).isCloseTo(0.882, within(0.0005));
        assertThat(WorstCaseBound.ofValues(sample.sizes()).meanToStayAbove(bound, 0.95))
                .isBetween(0.9, 0.9005);
    }

    @Test
    void itIsNearTheBoundWhereTheLargeClustersAreTheOnesThatPass() {
        Sample sample = Sample.EMPTY.plusClusters(Fraction.of(5, 1), 5, 20).plus(Fraction.ZERO, 900);
        double bound = new SampleRange(sample, sample, false).lowerBound(0.95).toDouble();

        assertThat(WorstCaseBound.ofValues(sample.sizes()).meanToStayAbove(bound, 0.95))
                .isBetween(0.1, 0.104);
    }

    @Test
    void itIsNearTheBoundOfTwoRunsThatPassNoCaseAlike() {
        Sample sample = Sample.EMPTY
                .plus(Fraction.ONE, 300)
                .plus(Fraction.ONE.negated(), 100)
                .plus(Fraction.ZERO, 600);
        double bound = new SampleRange(sample, sample, true).lowerBound(0.95).toDouble();

        assertThat(WorstCaseBound.ofDifferences(sample.sizes(), 0.1).meanToStayAbove(bound, 0.95))
                .isBetween(0.2, 0.201);
    }

    private static int step(Random random, int steps, double skew) {
        return (int) Math.round(steps * Math.pow(random.nextDouble(), Math.exp(skew)));
    }
}
