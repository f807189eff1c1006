package io.trialgate.runtime.internal.call;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Usage;
import io.trialgate.domain.internal.Price;
import io.trialgate.ports.Options;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns usage into spend.
 *
 * @param price if null, only a cost that the provider states is known
 */
public record Pricing(@Nullable Price price) {
    public static final Pricing AS_REPORTED = new Pricing(null);

    public static Pricing read(Options options) {
        return new Pricing(options.block("price", block -> price(block, key -> block.required(key, block::amount)))
                .orElse(null));
    }

    /** For an embedding model, which has no output to price. */
    public static Pricing readInputOnly(Options options) {
        return new Pricing(options.block(
                        "price", block -> price(block, key -> block.amount(key).orElse(BigDecimal.ZERO)))
                .orElse(null));
    }

    /** What one reply cost. */
    public Spend of(@Nullable Usage usage) {
        return usage == null ? Spend.UNKNOWN : Spend.of(usage.tokens(), price == null ? usage.cost() : price.of(usage));
    }

    /** What one response took, by its own account. */
    public Effort effortOf(Response response) {
        Usage usage = response.usage();
        Duration latency = response.latency();
        if (usage == null && latency == null) {
            return Effort.UNKNOWN.withFirstToken(response.firstToken());
        }
        Spend tools = usage == null || usage.toolCost() == null ? Spend.NONE : Spend.of(0, usage.toolCost());
        return new Effort(latency == null ? Effort.UNTIMED : latency.toMillis(), 0, false, of(usage), tools)
                .withFirstToken(response.firstToken());
    }

    private static Price price(Options options, Function<String, BigDecimal> readOutput) {
        BigDecimal input = options.required("input", options::amount);
        return new Price(
                input,
                options.amount("cached_input").orElse(input),
                options.amount("cache_write").orElse(input),
                readOutput.apply("output"));
    }
}
