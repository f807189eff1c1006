package io.trialgate.cli;

import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Stop a run that is on workers. What is done stays, and it can be resumed.")
final class CancelCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", description = "A run's id, the start or end of one, or 'latest'.")
    String reference = "";

    @Option(
            names = "--executor",
            paramLabel = "URI",
            description = "Also abandon the trials under way. Without it, workers stop before their next.")
    @Nullable
    String executor;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Run running = trialgate.find(reference);
        try (Fleet fleet = executor == null ? null : trialgate.fleet(executor)) {
            Run run = fleet == null ? trialgate.cancel(running) : fleet.cancel(running);
            if (json) {
                terminal.json(run.toValue());
            } else {
                terminal.line("Cancelled run " + run.id() + ".");
                terminal.line("Next: " + steps(run, "EVAL").resume(run.id()));
            }
        }
        return Exit.DONE;
    }
}
