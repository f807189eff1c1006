package io.trialgate.cli;

import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run an eval, store it and decide. The exit code is the decision.", sortOptions = false)
final class RunCommand extends RunningCommand {
    @Parameters(paramLabel = "EVAL", arity = "0..1", description = EVAL_HELP)
    Path file = USUAL_EVAL;

    @Option(names = "--resume", paramLabel = "RUN", description = "Run what is unresolved in this run, or in 'latest'.")
    @Nullable
    String resume;

    @Option(names = "--executor", paramLabel = "URI", description = EXECUTOR_HELP + " Default: run them here.")
    @Nullable
    String executor;

    @Override
    Path file() {
        return file;
    }

    @Override
    Run make(Trialgate trialgate, Eval eval, RunOptions options) {
        try (Fleet fleet = executor == null ? null : trialgate.fleet(executor)) {
            if (fleet != null) {
                options.fleet(fleet);
            }
            return resume == null
                    ? trialgate.run(eval, options)
                    : trialgate.resume(eval, trialgate.find(resume, eval.name()), options);
        }
    }
}
