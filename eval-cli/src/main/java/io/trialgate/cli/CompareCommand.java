package io.trialgate.cli;

import io.trialgate.domain.Status;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunComparison;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import io.trialgate.runtime.Variants;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run each variant in an eval's matrix, or take stored runs, and say which lead.")
final class CompareCommand extends Subcommand {
    @Parameters(paramLabel = "EVAL|RUN", description = "An eval file (default: eval.yaml), or two or more runs.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a value in every variant, also one that the matrix varies. Repeatable.")
    List<String> overrides = new ArrayList<>();

    @Option(
            names = "--suite",
            paramLabel = "NAME",
            description = "Run only this suite, and all that is critical. Repeatable.")
    List<String> suites = new ArrayList<>();

    @Option(names = "--holdout", description = "Run holdout suites too. Each variant is one exposure.")
    boolean holdout;

    @Option(names = "--baseline", paramLabel = "RUN|FILE", description = "The baseline for each variant's own gate.")
    @Nullable
    String baseline;

    @Option(names = "--label", paramLabel = "TEXT", description = "Put before each variant's own label.")
    @Nullable
    String label;

    @Option(names = "--resume", description = "Run what is unresolved in the newest run of each variant.")
    boolean resume;

    @Mixin
    CallOptions calls = new CallOptions();

    @Mixin
    QuickOptions quick = new QuickOptions();

    @Mixin
    ComparisonReport report = new ComparisonReport();

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Consumer<RunComparison> show =
                report.prepare(trialgate.reports(), json, terminal, result -> print(result, terminal));
        if (arguments.size() > 1) {
            show.accept(ofStoredRuns(trialgate));
            return Exit.DONE;
        }
        RunComparison comparison = ofVariants(trialgate, terminal);
        // The runs have stopped by now. Clear any interrupt, which would only keep their results from being read.
        Thread.interrupted();
        show.accept(comparison);
        return reportUnresolved(comparison, terminal);
    }

    private void print(RunComparison comparison, Terminal terminal) {
        if (json) {
            terminal.json(comparison.toValue());
        } else {
            new ComparisonText(terminal, comparison, this).print();
        }
        terminal.flush();
    }

    private RunComparison ofStoredRuns(Trialgate trialgate) {
        if (resume || quick.seed != null || !optionWords(false).isEmpty()) {
            throw new InvalidInputException(
                    "stored runs are compared as they are, so the options of a run do not apply to them");
        }
        return trialgate.compare(arguments.stream().map(trialgate::find).toList());
    }

    private RunComparison ofVariants(Trialgate trialgate, Terminal terminal) {
        if (!arguments.isEmpty() && !namesFile(arguments.get(0))) {
            throw new InvalidInputException("compare takes an eval file, or two or more runs");
        }
        Eval.Builder eval = Eval.from(arguments.isEmpty() ? EvalArgument.DEFAULT : Path.of(arguments.get(0)))
                .variables(environment);
        overrides.forEach(eval::set);
        Variants variants = Variants.of(eval);
        RunOptions options = calls.applyTo(new RunOptions()).listener(new ProgressBar(terminal));
        quick.applyTo(options);
        suites.forEach(options::suite);
        if (holdout) {
            options.holdout();
        }
        if (label != null) {
            options.label(label);
        }
        RunningCommand.withBaseline(options, baseline, trialgate, eval.name());
        return resume ? trialgate.resume(variants, options) : trialgate.compare(variants, options);
    }

    /** Says which runs stopped and how to go on, and returns the exit code. */
    private int reportUnresolved(RunComparison comparison, Terminal terminal) {
        List<Run> runs = comparison.runs();
        List<Run> notDropped = IntStream.range(0, runs.size())
                .filter(index -> comparison.leaderboard().standings().get(index).droppedAfter() == null)
                .mapToObj(runs::get)
                .toList();
        List<Run> stopped =
                runs.stream().filter(run -> run.stopped().isPresent()).toList();
        if (stopped.size() == runs.size()
                && stopped.stream().map(Run::stopped).distinct().count() == 1) {
            terminal.error("the runs stopped early: " + stopped.get(0).stopped().orElseThrow());
        } else {
            stopped.forEach(run -> terminal.error(run.label().orElse(run.id()) + " stopped early: "
                    + run.stopped().orElseThrow()));
        }
        boolean overBudget = stopped.isEmpty()
                && calls.maxCost != null
                && notDropped.stream().anyMatch(run -> RunningCommand.has(run, Status.NOT_RUN));
        if (overBudget
                || !stopped.isEmpty()
                || notDropped.stream().anyMatch(run -> RunningCommand.has(run, Status.ENVIRONMENT_ERROR))) {
            List<String> words = new ArrayList<>(List.of("compare"));
            words.addAll(arguments);
            words.add("--resume");
            // The baseline goes by name, since 'latest' now means one of these runs.
            baseline = runs.get(0).baseline().orElse(null);
            words.addAll(optionWords(overBudget));
            words.addAll(report.words());
            terminal.note("To run what is unresolved: " + command(words.toArray(String[]::new)));
        }
        return stopped.isEmpty() ? Exit.DONE : Exit.UNFINISHED;
    }

    /** The options that say how the variants are run, as they would be typed again. */
    private List<String> optionWords(boolean overBudget) {
        List<String> words = new ArrayList<>();
        overrides.forEach(override -> words.addAll(List.of("--set", override)));
        suites.forEach(suite -> words.addAll(List.of("--suite", suite)));
        if (holdout) {
            words.add("--holdout");
        }
        if (quick.quick) {
            words.add("--quick");
        }
        if (baseline != null) {
            words.addAll(List.of("--baseline", baseline));
        }
        if (label != null) {
            words.addAll(List.of("--label", label));
        }
        words.addAll(calls.words(overBudget));
        return words;
    }
}
