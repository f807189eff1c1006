package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What one reply used, as its provider reported it.
 *
 * @param inputTokens including those that were read from the provider's cache, and those that were written to it
 * @param cachedInputTokens read from the cache
 * @param outputTokens including reasoning
 * @param cost if the provider stated one
 * @param toolCost what paid tools cost, if the target stated it
 */
public record Usage(
        long inputTokens,
        long cachedInputTokens,
        long cacheWriteTokens,
        long outputTokens,
        @Nullable BigDecimal cost,
        @Nullable BigDecimal toolCost) {

    public Usage {
        checkArgument(
                cachedInputTokens >= 0 && cacheWriteTokens >= 0 && outputTokens >= 0 && inputTokens >= 0,
                "token counts are not negative");
        checkArgument(
                cachedInputTokens + cacheWriteTokens <= inputTokens, "cached tokens are a part of the input tokens");
        checkArgument(
                (cost == null || cost.signum() >= 0) && (toolCost == null || toolCost.signum() >= 0),
                "a cost is not negative");
    }

    /** With no tokens written to a cache. */
    public Usage(
            long inputTokens,
            long cachedInputTokens,
            long outputTokens,
            @Nullable BigDecimal cost,
            @Nullable BigDecimal toolCost) {
        this(inputTokens, cachedInputTokens, 0, outputTokens, cost, toolCost);
    }

    /** Usage with no cached tokens and no stated cost. */
    public static Usage of(long inputTokens, long outputTokens) {
        return new Usage(inputTokens, 0, outputTokens, null, null);
    }

    /** A copy in which this many of the input tokens were written to the provider's cache. */
    public Usage withCacheWrites(long tokens) {
        return new Usage(inputTokens, cachedInputTokens, tokens, outputTokens, cost, toolCost);
    }

    /** The input and output tokens together. */
    public long tokens() {
        return inputTokens + outputTokens;
    }

    /** Adds the usage of another reply. The cost is known only if both state one. */
    public Usage plus(Usage other) {
        return new Usage(
                inputTokens + other.inputTokens,
                cachedInputTokens + other.cachedInputTokens,
                cacheWriteTokens + other.cacheWriteTokens,
                outputTokens + other.outputTokens,
                sum(cost, other.cost),
                sum(toolCost, other.toolCost));
    }

    private static @Nullable BigDecimal sum(@Nullable BigDecimal a, @Nullable BigDecimal b) {
        return a == null || b == null ? null : a.add(b);
    }
}
