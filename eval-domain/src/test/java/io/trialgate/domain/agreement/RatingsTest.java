package io.trialgate.domain.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.trialgate.domain.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RatingsTest {
    @Test
    void closedFormsMatchTheSumOverAllPairs() {
        Random random = new Random(6);
        for (int round = 0; round < 60; round++) {
            List<List<Integer>> items = Stream.generate(() -> random.ints(1 + random.nextInt(5), -2, 6)
                            .map(x -> x * x * x)
                            .boxed()
                            .toList())
                    .limit(12)
                    .toList();
            for (Level level : Level.values()) {
                assertThat(alpha(level, items).value().orElseThrow())
                        .isCloseTo(byDefinition(level, items), within(1e-12));
            }
        }
    }

    @Test
    void fullAgreementIsOneAndOppositionIsNegative() {
        assertThat(alpha(Level.NOMINAL, List.of(List.of("a", "a"), List.of("b", "b")))
                        .value())
                .hasValue(1);
        assertThat(alpha(Level.NOMINAL, List.of(List.of("a", "b"), List.of("b", "a")))
                        .value())
                .hasValue(-0.5);
    }

    @Test
    void spellingMakesNoNewLabel() {
        assertThat(alpha(
                                Level.NOMINAL,
                                List.of(
                                        List.of(1, "1", 1.0, " 1.00", "１"),
                                        List.of("Pass", "pass "),
                                        List.of(true, "TRUE")))
                        .value())
                .hasValue(1);
    }

    @Test
    void neitherScaleNorOffsetChangesAnIntervalAlpha() {
        double plain = alpha(Level.INTERVAL, List.of(List.of(1, 2), List.of(4, 4)))
                .value()
                .orElseThrow();
        assertThat(alpha(Level.INTERVAL, List.of(List.of("1e300", "2e300"), List.of("4e300", "4e300")))
                        .value())
                .hasValue(plain);
        long far = 1L << 60;
        assertThat(alpha(Level.INTERVAL, List.of(List.of(far + 1, far + 2), List.of(far + 4, far + 4)))
                        .value())
                .hasValue(plain);
    }

    @Test
    void itSaysWhyItIsUndefined() {
        for (Level level : Level.values()) {
            assertThat(alpha(level, List.of()).whyUndefined()).hasValue("no item has two ratings");
            Alpha alone = alpha(level, List.of(List.of(1, " "), List.of(2)));
            assertThat(alone).isEqualTo(new Alpha(level, OptionalDouble.empty(), 2, 0, 1, 2, 1));
            assertThat(alpha(level, List.of(List.of(3, 3), List.of(5)))
                            .whyUndefined()
                            .orElseThrow())
                    .contains("the same");
        }
    }

    @Test
    void badRatingsAreRefused() {
        Ratings ratings = new Ratings(Level.ORDINAL).add("i", "r", Value.of(1));
        assertThatThrownBy(() -> ratings.add("i", "r", Value.of(1))).hasMessageContaining("already rated");
        assertThatThrownBy(() -> ratings.add("i", "s", Value.of("NaN"))).hasMessageContaining("no number");
        assertThatThrownBy(() -> ratings.add("i", "s", Value.from(List.of(1))))
                .hasMessageContaining("a row of its own");
        assertThatThrownBy(() -> ratings.add("", "s", Value.of(1))).hasMessageContaining("'item'");
        assertThatThrownBy(() -> ratings.add("i", " ", Value.of(1))).hasMessageContaining("'rater'");
    }

    @Test
    void countsEachRaterOnceAmongManyRatings() {
        Alpha alpha = alpha(Level.NOMINAL, Collections.nCopies(50, List.of("a", "a", "b")));
        assertThat(List.of(alpha.items(), alpha.raters(), alpha.ratings())).containsExactly(50, 3, 150);
        assertThat(new Ratings(Level.NOMINAL)
                        .add("i", "r", Value.MISSING)
                        .alpha()
                        .blanks())
                .isOne();
    }

    private static Alpha alpha(Level level, List<? extends List<?>> items) {
        Ratings ratings = new Ratings(level);
        for (int item = 0; item < items.size(); item++) {
            for (int rater = 0; rater < items.get(item).size(); rater++) {
                ratings.add("i" + item, "r" + rater, Value.from(items.get(item).get(rater)));
            }
        }
        return ratings.alpha();
    }

    private static double byDefinition(Level level, List<List<Integer>> items) {
        List<List<Integer>> shared =
                items.stream().filter(item -> item.size() > 1).toList();
        List<Integer> all = shared.stream().flatMap(List::stream).toList();
        return 1 - shared.stream().mapToDouble(item -> pairs(level, item, all)).sum() / pairs(level, all, all);
    }

    private static double pairs(Level level, List<Integer> group, List<Integer> all) {
        double sum = 0;
        for (int a : group) {
            for (int b : group) {
                double distance = switch (level) {
                    case NOMINAL -> a == b ? 0 : 1;
                    case INTERVAL -> a - b;
                    case ORDINAL ->
                        all.stream()
                                        .filter(x -> x >= Math.min(a, b) && x <= Math.max(a, b))
                                        .count()
                                - (Collections.frequency(all, a) + Collections.frequency(all, b)) / 2.0;
                };
                sum += distance * distance;
            }
        }
        return sum / (group.size() - 1);
    }
}
