package io.trialgate.cli;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Trialgate;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Run trials for runs of an eval that were started elsewhere, until stopped.",
        footer = "%nGive the --set that the run had. The eval's files of cases need not be here.")
final class WorkerCommand extends Subcommand {
    @Mixin
    EvalArgument evalArgument = new EvalArgument();

    @Mixin
    ExecutorOption executor = new ExecutorOption();

    @Option(names = "--slots", paramLabel = "N", description = "How many trials this worker runs at once. Default: 8")
    int slots = 8;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Eval.Builder eval = evalArgument.read(environment);
        RunListener listener = new RunListener() {
            @Override
            public synchronized void warned(String message) {
                terminal.warning(message);
            }
        };
        try (Fleet fleet = trialgate.fleet(executor.uri);
                TrialExecutor.Serving unused = fleet.serve(eval, slots, listener)) {
            terminal.note("Working for " + eval.name() + " with " + Words.count(slots, "slot")
                    + ". Ctrl-C lets the trials under way end.");
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            terminal.note("Stopped.");
        }
        return Exit.DONE;
    }
}
