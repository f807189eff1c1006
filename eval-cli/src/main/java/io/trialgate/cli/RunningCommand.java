package io.trialgate.cli;

import io.trialgate.domain.Status;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Difference;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that make a run share. */
abstract class RunningCommand extends Subcommand {

    @Option(
            names = "--baseline",
            paramLabel = "RUN|FILE",
            description =
                    "Compare with a run, or with a file from 'trialgate export'. 'latest' and 'branch:NAME' are the newest run that did not fail.")
    @Nullable
    String baseline;

    @Option(
            names = "--suite",
            paramLabel = "NAME",
            description = "Run only this suite, and all that is critical. Repeatable.")
    List<String> suites = new ArrayList<>();

    @Option(
            names = "--cases-from",
            paramLabel = "RUN",
            description = "Use the cases that this run kept, whatever the files hold now.")
    @Nullable
    String casesFrom;

    @Option(
            names = "--manifest",
            paramLabel = "FILE",
            description = "Refuse to run if anything but the target differs from what 'show --manifest' printed.")
    @Nullable
    Path manifest;

    @Option(names = "--label", paramLabel = "TEXT", description = "A name for the run, which lists and reports show.")
    @Nullable
    String label;

    @Option(names = "--holdout", description = "Run holdout suites too.")
    boolean holdout;

    @Mixin
    EvalArgument evalArgument = new EvalArgument();

    @Mixin
    CallOptions calls = new CallOptions();

    abstract Run make(Trialgate trialgate, Eval eval, RunOptions options);

    /** The options that make a resume take the cases as this run did. */
    List<String> orderWords() {
        return List.of();
    }

    @Override
    final int run(Trialgate trialgate, Terminal terminal) {
        Eval.Builder builder = evalArgument.read(environment);
        Run source = casesFrom == null ? null : trialgate.find(casesFrom, builder.name());
        if (source != null) {
            builder.casesFrom(source);
        }
        Eval eval = builder.build();
        RunOptions options = options(trialgate, eval).listener(new ProgressBar(terminal));
        Run run = make(trialgate, eval, options);
        // The run has stopped by now. Clear any interrupt, which would only keep its result from being read.
        Thread.interrupted();
        if (source != null) {
            warnOfOtherData(source, run, terminal);
        }
        int exit = printResult(run, this, evalArgument.file().toString(), terminal);
        boolean finished = run.stopped().isEmpty();
        boolean settledEarly = finished && run.outcome().isEarly() && run.decision() != Decision.INCONCLUSIVE;
        boolean overBudget = finished && calls.maxCost != null && has(run, Status.NOT_RUN);
        if (!settledEarly && (!finished || overBudget || has(run, Status.ENVIRONMENT_ERROR))) {
            terminal.note(
                    "To run what is unresolved: " + resumeCommand(run, source, calls.words(finished), orderWords()));
        } else if (run.outcome().isEarly()) {
            terminal.note("To run the rest, which a promotion needs: "
                    + resumeCommand(run, source, calls.words(false), List.of()));
        }
        return exit;
    }

    /** Prints a run that has just ended, and returns its exit code. */
    static int printResult(Run run, Subcommand subcommand, String eval, Terminal terminal) {
        if (subcommand.json) {
            terminal.json(run.toValue());
        } else {
            new Summary(terminal, run, subcommand, eval).print();
        }
        run.stopped().ifPresent(why -> terminal.error("the run stopped early: " + why));
        return run.stopped().isPresent() ? Exit.UNFINISHED : Exit.of(run.decision());
    }

    static boolean has(Run run, Status status) {
        return run.outcome().suites().stream().anyMatch(suite -> suite.figures().count(status) > 0);
    }

    private static void warnOfOtherData(Run source, Run run, Terminal terminal) {
        List<String> places = Difference.between(
                        source.manifest().dataset(), run.manifest().dataset())
                .stream()
                .map(Difference::place)
                .toList();
        if (!places.isEmpty()) {
            terminal.warning("the dataset differs from that of run " + source.id() + " in what that run did not keep: "
                    + String.join(", ", places));
        }
    }

    private String resumeCommand(Run run, @Nullable Run source, List<String> callWords, List<String> orderWords) {
        List<String> words = new ArrayList<>(List.of("run", evalArgument.file().toString(), "--resume", run.id()));
        evalArgument.overrides.forEach(override -> words.addAll(List.of("--set", override)));
        if (source != null) {
            words.addAll(List.of("--cases-from", source.id()));
        }
        // By name, since 'latest' now means this run.
        run.baseline().ifPresent(name -> words.addAll(List.of("--baseline", name)));
        words.addAll(callWords);
        words.addAll(orderWords);
        return command(words.toArray(String[]::new));
    }

    private RunOptions options(Trialgate trialgate, Eval eval) {
        RunOptions options = new RunOptions();
        suites.forEach(options::suite);
        if (manifest != null) {
            options.manifest(manifest);
        }
        if (label != null) {
            options.label(label);
        }
        if (holdout) {
            options.holdout();
        }
        return withBaseline(calls.applyTo(options), baseline, trialgate, eval.name());
    }

    /** Reads {@code --baseline}, which names a file, or a run of this eval. */
    static RunOptions withBaseline(RunOptions options, @Nullable String baseline, Trialgate trialgate, String eval) {
        if (baseline == null) {
            return options;
        }
        return namesFile(baseline)
                ? options.baseline(new File(baseline).toPath())
                : options.baseline(trialgate.findBaseline(baseline, eval));
    }
}
