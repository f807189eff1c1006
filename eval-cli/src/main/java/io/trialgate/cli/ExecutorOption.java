package io.trialgate.cli;

import picocli.CommandLine.Option;

/** The option {@code --executor}, of each command that cannot do without one. */
final class ExecutorOption {
    static final String HELP = "Where workers get their trials, such as temporal://localhost:7233/default.";

    @Option(names = "--executor", paramLabel = "URI", required = true, description = HELP)
    String uri = "";
}
