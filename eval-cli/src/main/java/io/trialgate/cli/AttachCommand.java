package io.trialgate.cli;

import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Wait for a run that workers have in hand. The exit code is its decision.")
final class AttachCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", arity = "0..1", description = RUN_HELP)
    String reference = "latest";

    @Option(names = "--executor", paramLabel = "URI", required = true, description = EXECUTOR_HELP)
    String executor = "";

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Run begun = trialgate.find(reference);
        try (Fleet fleet = trialgate.fleet(executor)) {
            return RunningCommand.conclude(
                    fleet.attach(begun, new RunOptions().listener(new ProgressBar(terminal))), this, "EVAL", terminal);
        }
    }
}
