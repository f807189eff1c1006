package io.trialgate.domain.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Sets;
import java.util.OptionalDouble;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BettingTestTest {
    @ParameterizedTest
    @CsvSource({"3, 0.2", "7, 0.01", "7, 0.2", "11, 0.2"})
    void ofAllOrdersOfValuesThatJustMakeTheTotalAtMostTheRiskWin(int ones, double risk) {
        Set<Set<Integer>> orders = Sets.combinations(ContiguousSet.closedOpen(0, 14), ones);
        long won = orders.stream()
                .filter(places -> {
                    BettingTest test = new BettingTest(14, ones, OptionalDouble.empty(), risk);
                    for (int place = 0; place < 14 && !test.isWon(); place++) {
                        test.add(places.contains(place) ? 1 : 0, 0.5);
                    }
                    return test.isWon();
                })
                .count();

        assertThat((double) won / orders.size()).isBetween(risk / 10, risk);
    }

    /** The numbers of draws come from a separate program that follows "Method" in docs/quick.md. */
    @ParameterizedTest
    @CsvSource({
        "10000, 7000, 0.72, , 241",
        "10000, 2000, 0.21, , 174",
        "1000, 950, 1, , 108",
        "60, 30, 0.6, , 25",
        "10000, 7000, 0.72, 0.6, 276",
        "10000, 7000, 0.7, 0.58, 453"
    })
    void theDrawsThatASteadyValueNeeds(int count, double total, double value, Double forecast, int draws) {
        BettingTest test = new BettingTest(
                count, total, forecast == null ? OptionalDouble.empty() : OptionalDouble.of(0.6 * count), 0.01);
        int drawn = 0;
        for (; drawn < count && !test.isWon(); drawn++) {
            test.add(value, forecast == null ? 0.5 : forecast);
        }

        assertThat(drawn).isEqualTo(draws);
    }

    @Test
    void aSumThatIsOverTheTotalWinsAndOneThatEqualsItDoesNot() {
        BettingTest test = new BettingTest(4, 0.3, OptionalDouble.empty(), 1e-9);
        test.add(0.1, 0.5);
        test.add(0.2, 0.5);
        assertThat(test.isWon()).isFalse();

        test.add(0.00001, 0.5);
        assertThat(test.isWon()).isTrue();
    }
}
