package io.trialgate.cli;

import io.trialgate.runtime.CheckOptions;
import io.trialgate.runtime.CheckResult;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Test the eval itself. The target is never called.", sortOptions = false)
final class CheckCommand extends Subcommand {
    @Parameters(paramLabel = "EVAL", arity = "0..1", description = "The eval file. Default: eval.yaml")
    Path file = Path.of("eval.yaml");

    @Option(names = "--judges", description = "Also test the graders that ask a model.")
    boolean judges;

    @Option(
            names = "--corpus",
            paramLabel = "PATH",
            description = "A file or folder in which no holdout case should appear. Repeatable.")
    List<Path> corpus = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a value of the eval file, as in judge.model=x. Repeatable.")
    List<String> overrides = new ArrayList<>();

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Eval.Builder builder = Eval.from(file).variables(environment);
        overrides.forEach(builder::set);
        Eval eval = builder.build();
        CheckOptions options = new CheckOptions().listener(new ProgressBar(terminal));
        if (judges) {
            options.judges();
        }
        corpus.forEach(options::corpus);
        CheckResult result = trialgate.check(eval, options);
        if (json) {
            terminal.json(result.toValue());
        } else {
            new CheckText(terminal, result.health()).print();
        }
        return result.health().isSound() ? Exit.DONE : Exit.NO;
    }
}
