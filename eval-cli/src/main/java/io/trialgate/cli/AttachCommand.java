package io.trialgate.cli;

import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Wait for a run that is on workers. The exit code is its decision.")
final class AttachCommand extends Subcommand {
    @Mixin
    RunArgument runArgument = new RunArgument();

    @Mixin
    ExecutorOption executor = new ExecutorOption();

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Run running = runArgument.find(trialgate);
        try (Fleet fleet = trialgate.fleet(executor.uri)) {
            return RunningCommand.printResult(
                    fleet.attach(running, new RunOptions().listener(new ProgressBar(terminal))),
                    this,
                    "EVAL",
                    terminal);
        }
    }
}
