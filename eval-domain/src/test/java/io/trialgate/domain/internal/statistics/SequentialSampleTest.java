package io.trialgate.domain.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SequentialSampleTest {
    private static final ValueRange UNKNOWN = new ValueRange(0, 1);
    private static final ValueRange PASSED = new ValueRange(1, 1);
    private static final ValueRange FAILED = new ValueRange(0, 0);
    private static final double RISK = 0.01;

    /** A thousand cases that have not run, added from the last rank to the first. */
    private static SequentialSample notRun(OptionalDouble forecast) {
        SequentialSample values = new SequentialSample();
        IntStream.range(0, 1000).forEach(i -> values.addDrawn(999 - i, UNKNOWN, forecast));
        return values;
    }

    @Test
    void passesThatOvertookSlowCasesShowNothingUntilThoseEnd() {
        SequentialSample values = notRun(OptionalDouble.empty());
        IntStream.range(0, 100).filter(rank -> rank % 2 == 1).forEach(rank -> values.update(rank, PASSED));
        assertThat(values.reaches(600, RISK)).isFalse();
        assertThat(values.misses(600, RISK)).isFalse();

        IntStream.range(0, 100).forEach(rank -> values.update(rank, PASSED));
        assertThat(values.reaches(600, RISK)).isTrue();
    }

    @Test
    void aFailNeedsAsManyDrawsAsItsMirrorImage() {
        for (OptionalDouble forecast : new OptionalDouble[] {OptionalDouble.empty(), OptionalDouble.of(0.25)}) {
            SequentialSample high = notRun(forecast);
            SequentialSample low =
                    notRun(forecast.stream().map(value -> 1 - value).findAny());
            for (int rank = 0; rank < 200; rank++) {
                high.update(rank, new ValueRange(0.75, 1));
                low.update(rank, new ValueRange(0, 0.25));
                assertThat(low.misses(300, RISK)).isEqualTo(high.reaches(700, RISK));
            }
            assertThat(low.misses(300, RISK)).isTrue();
        }
    }

    @Test
    void pickedCasesCountTowardsTheTotalAndSayNothingOfTheOthers() {
        SequentialSample values = notRun(OptionalDouble.empty());
        IntStream.range(0, 100).forEach(i -> values.addPicked(1099 - i, UNKNOWN));
        IntStream.range(0, 100).forEach(i -> values.update(1000 + i, i < 90 ? PASSED : FAILED));

        assertThat(values.size()).isEqualTo(1100);
        assertThat(values.lowestSum()).isEqualTo(90);
        assertThat(values.highestSum()).isEqualTo(1090);
        assertThat(values.reaches(89.9, RISK)).isTrue();
        assertThat(values.reaches(90.1, RISK)).isFalse();
        assertThat(values.misses(1090.1, RISK)).isTrue();
        assertThat(values.misses(1089.9, RISK)).isFalse();
    }

    @Test
    void aRankThatItLacksIsIgnored() {
        SequentialSample values = notRun(OptionalDouble.empty());
        values.addPicked(2000, PASSED);
        values.update(1500, PASSED);

        assertThat(IntStream.of(0, 999, 1500, 2000).filter(values::has)).containsExactly(0, 999, 2000);
        assertThat(values.lowestSum()).isEqualTo(1);
    }
}
