package io.trialgate.domain.internal.results;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Spend;
import io.trialgate.domain.results.Metric;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpendSumTest {
    /** The largest that fit the units, which overflow them; usual costs; and too large or too fine ones. */
    @ParameterizedTest
    @CsvSource({"15, 12", "6, 9", "1, -2", "16, 12", "18, 12", "15, 13", "17, 20"})
    void costsAddUpExactly(int digits, int decimals) {
        Random random = new Random(1);
        SpendSum one = new SpendSum();
        SpendSum all = new SpendSum();
        BigDecimal exact = BigDecimal.ZERO;
        for (int i = 0; i < 30_000; i++) {
            BigDecimal cost = BigDecimal.valueOf(random.nextLong((long) Math.pow(10, digits)), decimals);
            one.clear();
            one.add(Spend.of(1, cost));
            all.merge(one);
            exact = exact.add(cost);
        }
        assertThat(all.whole(Metric.Kind.COST)).isEqualTo(exact.stripTrailingZeros());
    }
}
