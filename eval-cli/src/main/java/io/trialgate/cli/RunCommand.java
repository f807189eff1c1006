package io.trialgate.cli;

import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run an eval, store it and decide. The exit code is the decision.", sortOptions = false)
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "EVAL", arity = "0..1", description = "The eval file. Default: eval.yaml")
    Path file = Path.of("eval.yaml");

    @Option(
            names = "--baseline",
            paramLabel = "RUN|FILE",
            description = "Compare with a run, or with a file from 'trialgate export'.")
    @Nullable
    String baseline;

    @Option(
            names = "--suite",
            paramLabel = "NAME",
            description = "Run only this suite, and all that is critical. Repeatable.")
    List<String> suites = new ArrayList<>();

    @Option(names = "--holdout", description = "Run holdout suites too.")
    boolean holdout;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a value of the eval file, as in target.model=x. Repeatable.")
    List<String> overrides = new ArrayList<>();

    @Option(
            names = "--concurrency",
            paramLabel = "N",
            description = "How many trials are under way at once. Default: 8")
    @Nullable
    Integer concurrency;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Eval.Builder builder = Eval.from(file);
        overrides.forEach(builder::set);
        Eval eval = builder.build();
        Run run = trialgate.run(eval, options(trialgate, eval).listener(new ProgressBar(terminal)));
        // An interrupt has done its work by now, and would only keep the result from being read.
        Thread.interrupted();
        if (json) {
            terminal.json(run.toValue());
        } else {
            new Summary(terminal, run, new NextStep(this, run, file.toString())).print();
        }
        run.stopped().ifPresent(why -> terminal.error("the run stopped early: " + why));
        return run.stopped().isPresent() ? Exit.UNFINISHED : Exit.of(run.decision());
    }

    private RunOptions options(Trialgate trialgate, Eval eval) {
        RunOptions options = new RunOptions();
        suites.forEach(options::suite);
        if (holdout) {
            options.holdout();
        }
        if (concurrency != null) {
            options.concurrency(concurrency);
        }
        if (baseline == null) {
            return options;
        }
        boolean namesFile = baseline.contains(".")
                || baseline.contains("/")
                || (!baseline.equals("latest") && new File(baseline).isFile());
        return namesFile
                ? options.baseline(new File(baseline).toPath())
                : options.baseline(trialgate.find(baseline, eval.name()));
    }
}
