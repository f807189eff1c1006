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
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show a run's results. The exit code is its decision.")
final class ShowCommand extends Subcommand {
    enum Breakdown {
        GRADER,
        TAG
    }

    @Parameters(paramLabel = "RUN", arity = "0..1", description = RUN_HELP)
    String reference = "latest";

    @Option(names = "--by", paramLabel = "grader|tag", description = "Add a row for each grader or tag of each suite.")
    @Nullable
    Breakdown by;

    @Option(names = "--manifest", description = "Print its manifest, prompts included, in place of its results.")
    boolean manifest;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Run run = trialgate.find(reference);
        if (manifest) {
            Value whole = run.manifest().toShownValue();
            if (json) {
                terminal.json(whole);
            } else {
                Outline.of(whole).forEach(terminal::line);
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
    static int show(Run run, Subcommand typed, Terminal terminal, Function<SuiteResult, Map<String, Figures>> parts) {
        if (typed.json) {
            terminal.json(run.toValue());
        } else {
            new Summary(terminal, run, typed, "EVAL").print(parts);
        }
        run.stopped().ifPresent(why -> terminal.warning("this run has not finished: " + why));
        return Exit.of(run.decision());
    }
}
