package io.trialgate.cli;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.RunOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a run that stops once its result is settled. */
final class QuickOptions {
    @Option(
            names = "--quick",
            description = "Run cases in a random order, and stop once the result is settled at a risk of 1%%.")
    boolean quick;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "With --quick, the order of an earlier quick run. Default: a new order.")
    @Nullable
    Long seed;

    void applyTo(RunOptions options) {
        if (seed != null && !quick) {
            throw new InvalidInputException("--seed gives the order of a quick run; add --quick");
        } else if (seed != null) {
            options.quick(seed);
        } else if (quick) {
            options.quick();
        }
    }
}
