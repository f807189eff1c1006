package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import io.trialgate.runtime.TryOptions;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show outputs as they arrive, for a few cases or a typed input. It decides nothing.")
final class TryCommand extends Subcommand {
    @Mixin
    EvalArgument evalArgument = new EvalArgument();

    @Option(names = "--case", paramLabel = "ID", description = "This case, by its id or as suite/id. Repeatable.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--tag", paramLabel = "TAG", description = "The cases with this tag. Repeatable.")
    List<String> tags = new ArrayList<>();

    @Option(
            names = "--suite",
            paramLabel = "NAME",
            description = "The cases of this suite; with --input, its permissions and graders. Repeatable.")
    List<String> suites = new ArrayList<>();

    @Option(
            names = "--failed",
            paramLabel = "RUN",
            description = "The cases that failed in this run, in 'latest', or in 'tried', the last try.")
    @Nullable
    String failed;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "At most this many cases, the same each time. Default: " + TryOptions.DEFAULT_SAMPLE
                    + " if no other option chooses")
    @Nullable
    Integer sample;

    @Option(names = "--seed", paramLabel = "N", description = "Draw another sample. Default: 0")
    long seed;

    @Option(
            names = "--input",
            paramLabel = "TEXT",
            description = "This input, in place of the cases. A JSON object gives a template's fields. Repeatable.")
    List<String> inputs = new ArrayList<>();

    @Option(names = "--expected", paramLabel = "TEXT", description = "The answer key for --input.")
    @Nullable
    String expected;

    @Mixin
    CallOptions calls = new CallOptions();

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Eval eval = evalArgument.read(environment).build();
        TryOptions choice = choice();
        if (failed != null) {
            Run earlier = trialgate.find(failed, eval.name());
            if (earlier.outcome().suites().stream()
                    .allMatch(suite -> suite.failing().count() == 0)) {
                terminal.note("No case failed in " + earlier.id() + ", so there is nothing to try.");
                return Exit.DONE;
            }
            choice.failedIn(earlier);
        }
        TryText text = new TryText(terminal, this);
        terminal.status("trying…");
        Run tried = trialgate.tryOut(
                eval,
                choice,
                calls.applyTo(new RunOptions())
                        .listener(new ProgressBar(terminal))
                        .onTrial(text::print)
                        .cancelWhen(() -> !terminal.isOpen()));
        // The try has stopped by now. An interrupt that stayed set would keep its rows from being read.
        boolean interrupted = Thread.interrupted();
        tried.stopped()
                .filter(why -> terminal.isOpen())
                .ifPresent(why -> terminal.error("the try stopped early: " + why));
        if (!json) {
            text.printSummary(tried);
        }
        text.warnOfCriticalFailures(tried);
        return interrupted ? Exit.UNFINISHED : Exit.DONE;
    }

    private TryOptions choice() {
        TryOptions choice = new TryOptions().seed(seed);
        ids.forEach(choice::caseId);
        tags.forEach(choice::tag);
        suites.forEach(choice::suite);
        inputs.forEach(input -> choice.input(fieldsOrText(input)));
        Optional.ofNullable(expected).map(TryCommand::fieldsOrText).ifPresent(choice::expected);
        Optional.ofNullable(sample).ifPresent(choice::sample);
        return choice;
    }

    /** A JSON object or list is what it would be in a file of cases. Anything else is text. */
    private static Value fieldsOrText(String typed) {
        try {
            return typed.strip().matches("(?s)[{\\[].*") ? Json.parse(typed) : Value.of(typed);
        } catch (Json.MalformedException notJson) {
            return Value.of(typed);
        }
    }
}
