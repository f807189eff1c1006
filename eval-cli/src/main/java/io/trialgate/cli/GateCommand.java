package io.trialgate.cli;

import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Decide a run again by its own rules, with every review so far. The exit code is the decision.")
final class GateCommand extends Subcommand {
    @Mixin
    RunArgument runArgument = new RunArgument();

    @Option(
            names = "--baseline",
            paramLabel = "RUN|FILE",
            description = "Compare with this. Default: the baseline that the run was last decided with.")
    @Nullable
    String baseline;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Run before = runArgument.find(trialgate);
        Run run = trialgate.gate(
                before,
                RunningCommand.withBaseline(
                        new RunOptions().listener(new ProgressBar(terminal)),
                        baseline,
                        trialgate,
                        before.manifest().eval()));
        return ShowCommand.show(run, this, terminal, suite -> Map.of());
    }
}
