package io.trialgate.cli;

import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show a run's results. The exit code is its decision, with 4 in place of 0 until it finishes.")
final class ShowCommand extends Subcommand {
    enum Breakdown {
        GRADER,
        TAG
    }

    @Mixin
    RunArgument runArgument = new RunArgument();

    @Option(names = "--by", paramLabel = "grader|tag", description = "Add a row for each grader or tag of each suite.")
    @Nullable
    Breakdown by;

    @Option(
            names = "--manifest",
            description =
                    "Print its manifest as JSON, prompts included, in place of its results. 'run --manifest' reads it.")
    boolean manifest;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Run run = runArgument.find(trialgate);
        if (manifest) {
            Value whole = run.manifest().toShownValue();
            if (json) {
                terminal.json(whole);
            } else {
                IndentedJson.lines(whole).forEach(terminal::line);
            }
            return Exit.DONE;
        }
        return show(
                run,
                this,
                terminal,
                suite -> by == null ? Map.of() : by == Breakdown.GRADER ? suite.byGrader() : suite.byTag());
    }

    /** Prints a stored run, and returns the exit code. */
    static int show(
            Run run, Subcommand subcommand, Terminal terminal, Function<SuiteResult, Map<String, Figures>> parts) {
        if (subcommand.json) {
            terminal.json(run.toValue());
        } else {
            new Summary(terminal, run, subcommand, "EVAL").print(parts);
        }
        run.stopped().ifPresent(why -> terminal.warning("this run has not finished: " + why));
        int exit = Exit.of(run.decision());
        // The trials that are still to come may hold a critical failure.
        return exit == Exit.DONE && run.stopped().isPresent() ? Exit.UNFINISHED : exit;
    }
}
