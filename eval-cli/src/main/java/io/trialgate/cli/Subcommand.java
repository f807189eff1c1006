package io.trialgate.cli;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.gate.NextStep;
import io.trialgate.runtime.Trialgate;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What all commands share. */
abstract class Subcommand {
    static final String RUN_HELP = "A run's id, the start or end of one, or 'latest' (the default).";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Option(
            names = "--store",
            paramLabel = "STORE",
            description = "Where runs are kept. Default: $TRIALGATE_STORE, else .trialgate")
    @Nullable
    String store;

    Map<String, String> environment = Map.of();

    final int execute(Terminal terminal, Map<String, String> environment) {
        this.environment = environment;
        String configured = environment.getOrDefault("TRIALGATE_STORE", "");
        String location = requireNonNullElse(store, configured.isEmpty() ? ".trialgate" : configured);
        try (Trialgate trialgate = Trialgate.builder().store(location).build()) {
            return run(trialgate, terminal);
        }
    }

    /** Returns the exit code. */
    abstract int run(Trialgate trialgate, Terminal terminal);

    /** A command to type next, for the same store. */
    final String command(String... words) {
        Stream<String> sameStore = store == null ? Stream.of() : Stream.of("--store", store);
        return NextStep.spell(Stream.concat(Stream.of(words), sameStore).toArray(String[]::new));
    }
}
