package io.trialgate.cli;

import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Parameters;

/** The argument that names a run, of each command that takes the latest by default. */
final class RunArgument {
    static final String HELP = "A run's id, the start or end of one, 'promoted', 'tried', or 'latest' (the default).";

    @Parameters(paramLabel = "RUN", arity = "0..1", description = HELP)
    String reference = "latest";

    Run find(Trialgate trialgate) {
        return trialgate.find(reference);
    }
}
