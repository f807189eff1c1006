package io.trialgate.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.CaseEdit;
import io.trialgate.runtime.CaseFiles;
import io.trialgate.runtime.EditedCase;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Add a case from a failed trial, move one between suites, or retire one.")
final class CasesCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "ACTION", description = "add, move or retire.")
    String action = "";

    @Parameters(index = "1", paramLabel = "CASE", description = "The case's id.")
    String caseId = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "EVAL", description = EvalArgument.HELP)
    Path file = EvalArgument.DEFAULT;

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why. It is written into the case.")
    String reason = "";

    @Option(names = "--to", paramLabel = "SUITE", description = "add, move: the suite that gets the case.")
    @Nullable
    String to;

    @Option(
            names = {"--from", "--suite"},
            paramLabel = "SUITE",
            description = "The suite that has the case, if several do.")
    @Nullable
    String from;

    @Option(
            names = "--run",
            paramLabel = "RUN",
            description = "add: the run in which it failed. Default: the eval's latest")
    @Nullable
    String reference;

    @Option(names = "--trial", paramLabel = "N", description = "add: this trial. Default: the first that failed")
    @Nullable
    Integer trial;

    @Option(names = "--id", paramLabel = "ID", description = "add: a new id.")
    @Nullable
    String newId;

    @Option(names = "--expected", paramLabel = "TEXT", description = "add: a new answer key.")
    @Nullable
    String expected;

    @Option(names = "--expected-json", paramLabel = "JSON", description = "add: one that is no text.")
    @Nullable
    String expectedJson;

    @Option(names = "--critical", description = "add: make it critical.")
    boolean critical;

    @Option(names = "--holdout", description = "Allow taking the case from a holdout. This is recorded.")
    boolean holdout;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        CaseFiles cases = trialgate.cases(file);
        if (reference != null && List.of("move", "retire").contains(action)) {
            throw new InvalidInputException("--run is only for 'cases add'");
        } else if (to != null && action.equals("retire")) {
            throw new InvalidInputException("a retired case stays in its suite; leave out --to");
        }
        EditedCase edited = switch (action) {
            case "add" ->
                cases.add(
                        trialgate.find(
                                requireNonNullElse(reference, "latest"),
                                Eval.from(file).name()),
                        edit(),
                        destination());
            case "move" -> cases.move(edit(), destination());
            case "retire" -> cases.retire(edit());
            default ->
                throw new InvalidInputException(Words.unknown("action", action, List.of("add", "move", "retire")));
        };
        edited.warnings().forEach(terminal::warning);
        if (json) {
            terminal.json(edited.toValue());
            return Exit.DONE;
        }
        String name = Words.quote(edited.id());
        terminal.line(
                switch (action) {
                    case "add" -> "Added " + name + " to " + edited.suite() + ", from its failure in " + edited.from();
                    case "move" -> "Moved " + name + " from " + edited.from() + " to " + edited.suite();
                    default -> "Retired " + name + " in " + edited.suite();
                });
        terminal.line("Changed " + edited.files().stream().map(Path::toString).collect(joining(" and ")));
        terminal.line("Next: " + command(action.equals("retire") ? "run" : "check", file.toString()));
        return Exit.DONE;
    }

    private String destination() {
        if (to == null) {
            throw new InvalidInputException("name the suite that gets the case with --to");
        }
        return to;
    }

    private CaseEdit edit() {
        CaseEdit edit = CaseEdit.of(caseId, reason);
        Optional.ofNullable(from).ifPresent(edit::from);
        Optional.ofNullable(trial).ifPresent(edit::trial);
        Optional.ofNullable(newId).ifPresent(edit::id);
        Optional.ofNullable(expected).ifPresent(edit::expected);
        Optional.ofNullable(expectedJson).map(this::answerKey).ifPresent(edit::expected);
        if (critical) {
            edit.critical();
        }
        return holdout ? edit.holdout() : edit;
    }

    private Value answerKey(String written) {
        if (expected != null) {
            throw new InvalidInputException("give --expected or --expected-json, not both");
        }
        try {
            return Json.parse(written);
        } catch (Json.MalformedException e) {
            throw new InvalidInputException("--expected-json is not valid JSON: " + e.getMessage());
        }
    }
}
