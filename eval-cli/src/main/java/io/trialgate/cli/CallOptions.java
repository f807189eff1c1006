package io.trialgate.cli;

import io.trialgate.runtime.RunOptions;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that calls a target: how many calls at once, the cache, and a limit on cost. */
final class CallOptions {
    @Option(
            names = "--concurrency",
            paramLabel = "N",
            description = "How many trials are under way at once. Default: the eval's concurrency, or 8")
    @Nullable
    Integer concurrency;

    @Option(names = "--cache", description = "Reuse a model's earlier replies, but never for critical cases.")
    boolean cache;

    @Option(
            names = "--max-cost",
            paramLabel = "AMOUNT",
            description = "Start only critical trials once the run has cost this much.")
    @Nullable
    BigDecimal maxCost;

    RunOptions applyTo(RunOptions options) {
        if (concurrency != null) {
            options.concurrency(concurrency);
        }
        if (cache) {
            options.cache();
        }
        if (maxCost != null) {
            options.maxCost(maxCost);
        }
        return options;
    }
}
