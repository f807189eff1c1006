package io.trialgate.domain.internal.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomOrderTest {
    @Test
    void ranksAreSpreadEvenlyFromZeroUp() {
        RandomOrder order = new RandomOrder(1);
        int[] byQuarter = new int[4];
        IntStream.range(0, 4000)
                .mapToLong(i -> order.rankOf("s", "c" + i))
                .forEach(rank -> byQuarter[(int) (rank / (Long.MAX_VALUE / 4 + 1))]++);

        assertThat(IntStream.of(byQuarter))
                .allSatisfy(count -> assertThat(count).isBetween(900, 1100));
    }
}
