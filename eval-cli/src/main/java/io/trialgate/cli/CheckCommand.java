package io.trialgate.cli;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.CheckOptions;
import io.trialgate.runtime.CheckResult;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.io.OutputFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Test the eval itself. The target is never called.")
final class CheckCommand extends Subcommand {
    @Mixin
    EvalArgument evalArgument = new EvalArgument();

    @Option(names = "--judges", description = "Also test the graders that ask a model.")
    boolean judges;

    @Option(
            names = "--corpus",
            paramLabel = "PATH",
            description = "A file or folder in which no holdout case should appear. Repeatable.")
    List<Path> corpus = new ArrayList<>();

    @Option(
            names = "--runs",
            paramLabel = "N|RUN",
            arity = "1..*",
            split = ",",
            hideParamSyntax = true,
            description = "Also learn from this eval's newest N runs, or from those named.")
    List<String> runs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Also write the result as an HTML page.")
    @Nullable
    Path page;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        // In "--runs 5 eval.yaml", the option takes both words.
        runs.stream().filter(Subcommand::namesFile).findFirst().ifPresent(file -> evalArgument.given = Path.of(file));
        Eval eval = evalArgument.read(environment).build();
        CheckOptions options = new CheckOptions().listener(new ProgressBar(terminal));
        if (judges) {
            options.judges();
        }
        corpus.forEach(options::corpus);
        runs.stream()
                .filter(word -> !namesFile(word))
                .forEach(word -> find(trialgate, eval.name(), word).forEach(options::run));
        CheckResult result = trialgate.check(eval, options);
        if (page != null) {
            OutputFile.write(page, out -> trialgate.reports().write(result, out));
        }
        if (json) {
            terminal.json(result.toValue());
        } else {
            new CheckText(terminal, result.health()).print(page);
        }
        return result.health().isSound() ? Exit.DONE : Exit.NO;
    }

    private static List<Run> find(Trialgate trialgate, String eval, String word) {
        if (!word.matches("\\d{1,4}")) {
            return List.of(trialgate.find(word, eval));
        }
        int most = Integer.parseInt(word);
        List<Run> newest = trialgate
                .runs()
                .filter(run -> run.manifest().eval().equals(eval))
                .limit(most)
                .toList();
        if (newest.isEmpty()) {
            throw new InvalidInputException(
                    most == 0
                            ? "--runs takes a number from 1, or runs' ids"
                            : "the store has no run of " + Words.quote(eval) + " yet; run it, or leave out --runs");
        }
        return newest;
    }
}
