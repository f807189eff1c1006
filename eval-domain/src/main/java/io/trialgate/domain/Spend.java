package io.trialgate.domain;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Tokens and money over some replies. A reply that did not state them is counted as such, never as zero.
 *
 * @param uncounted replies whose tokens are unknown
 * @param unpriced replies whose cost is unknown
 */
public record Spend(long replies, long tokens, long uncounted, BigDecimal cost, long unpriced) {
    public static final Spend NONE = new Spend(0, 0, 0, BigDecimal.ZERO, 0);

    /** One reply that stated nothing. */
    public static final Spend UNKNOWN = new Spend(1, 0, 1, BigDecimal.ZERO, 1);

    public Spend {
        cost = cost.stripTrailingZeros();
    }

    /** One reply; its cost is null if unknown. */
    public static Spend of(long tokens, @Nullable BigDecimal cost) {
        return new Spend(1, tokens, 0, requireNonNullElse(cost, BigDecimal.ZERO), cost == null ? 1 : 0);
    }

    public Spend plus(Spend other) {
        if (replies == 0 || other.replies == 0) {
            return replies == 0 ? other : this;
        }
        return new Spend(
                replies + other.replies,
                tokens + other.tokens,
                uncounted + other.uncounted,
                cost.add(other.cost),
                unpriced + other.unpriced);
    }
}
