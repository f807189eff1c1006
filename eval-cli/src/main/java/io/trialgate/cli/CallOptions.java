package io.trialgate.cli;

import io.trialgate.runtime.RunOptions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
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

    /** These options as they would be typed again, with a place for a higher cost limit if this one was used up. */
    List<String> words(boolean overBudget) {
        List<String> words = new ArrayList<>();
        if (concurrency != null) {
            words.addAll(List.of("--concurrency", concurrency.toString()));
        }
        if (maxCost != null) {
            words.addAll(List.of("--max-cost", overBudget ? "HIGHER_LIMIT" : maxCost.toPlainString()));
        }
        if (cache) {
            words.add("--cache");
        }
        return words;
    }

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
