package io.trialgate.cli;

import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Run an eval, store it and decide. The exit code is the decision.")
final class RunCommand extends RunningCommand {

    @Option(names = "--resume", paramLabel = "RUN", description = "Run what is unresolved in this run, or in 'latest'.")
    @Nullable
    String resume;

    @Option(names = "--executor", paramLabel = "URI", description = ExecutorOption.HELP + " Default: run them here.")
    @Nullable
    String executor;

    @Mixin
    QuickOptions quick = new QuickOptions();

    @Override
    Run make(Trialgate trialgate, Eval eval, RunOptions options) {
        quick.applyTo(options);
        try (Fleet fleet = executor == null ? null : trialgate.fleet(executor)) {
            if (fleet != null) {
                options.fleet(fleet);
            }
            return resume == null
                    ? trialgate.run(eval, options)
                    : trialgate.resume(eval, trialgate.find(resume, eval.name()), options);
        }
    }

    @Override
    List<String> orderWords() {
        return quick.quick ? List.of("--quick") : List.of();
    }
}
