package io.trialgate.domain.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Usage;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class PriceTest {
    @Test
    void cachedTokensArePaidOnceAtTheirOwnPrice() {
        Price price =
                new Price(new BigDecimal("2"), new BigDecimal("0.1"), new BigDecimal("2.5"), new BigDecimal("10"));
        assertThat(price.of(new Usage(1000, 400, 50, null, null))).isEqualByComparingTo("0.00174");
        assertThat(price.of(new Usage(1000, 400, 200, 50, null, null))).isEqualByComparingTo("0.00184");
    }
}
