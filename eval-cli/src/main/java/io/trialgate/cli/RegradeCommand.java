package io.trialgate.cli;

import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Grade a run's stored evidence by an eval's graders and rules, as a new run. The target is not called. The exit code is the decision.")
final class RegradeCommand extends RunningCommand {
    @Parameters(index = "0", paramLabel = "RUN", arity = "0..1", description = RunArgument.HELP)
    String reference = "latest";

    @Override
    Run make(Trialgate trialgate, Eval eval, RunOptions options) {
        return trialgate.regrade(trialgate.find(reference, eval.name()), eval, options);
    }
}
