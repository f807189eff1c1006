package io.trialgate.domain;

import java.math.BigDecimal;

/** What a million tokens cost, in any one currency. */
public record Price(BigDecimal input, BigDecimal cachedInput, BigDecimal output) {
    public BigDecimal of(Usage usage) {
        return input.multiply(BigDecimal.valueOf(usage.inputTokens() - usage.cachedInputTokens()))
                .add(cachedInput.multiply(BigDecimal.valueOf(usage.cachedInputTokens())))
                .add(output.multiply(BigDecimal.valueOf(usage.outputTokens())))
                .movePointLeft(6);
    }
}
