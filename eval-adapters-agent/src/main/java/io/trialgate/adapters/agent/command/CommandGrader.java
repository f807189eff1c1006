package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TextFiles;
import io.trialgate.ports.TrialView;
import io.trialgate.support.io.ListedFiles;
import io.trialgate.support.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs a program in the trial's folder, and takes the verdict that it prints, or else its exit code. */
final class CommandGrader extends GradingProgram {
    private static final int OUTPUT_SHOWN = 2000;

    private final boolean negated;

    CommandGrader(Options options) {
        super(options);
        negated = options.flag("negate", false);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        Value view = view(trial);
        try (AttachmentFiles files = new AttachmentFiles()) {
            return grade(
                    trial,
                    Json.write(view.toBuilder()
                                    .put("attachments", files.add(trial.attachments()))
                                    .build()) + "\n");
        }
    }

    private Grade grade(TrialView trial, String input) throws Failure, InterruptedException {
        Optional<Path> workdir = trial.workdir();
        if (workdir.isPresent()) {
            requireOwnFilesUnchanged(workdir.get());
            return run(workdir.get(), input);
        }
        try (TempFolders tempFolders = new TempFolders(Path.of(System.getProperty("java.io.tmpdir")))) {
            return run(tempFolders.newFolder(), input);
        } catch (IOException e) {
            throw Failure.grader("the program's temporary folder could not be made: " + TextFiles.cause(e));
        }
    }

    private Grade run(Path folder, String input) throws Failure, InterruptedException {
        Launch launch = launcher.get().launch(command, folder, Optional.of(folder));
        ProgramResult result = ProgramRun.run(launch.withLimit(timeout), input);
        if (result.isOutage() || result.isFailureOf("setsid") || result.isFailureOf(Bubblewrap.NAME)) {
            throw Failure.grader(describe(result));
        }
        CommandVerdict verdict = new CommandVerdict(result);
        Optional<Grade> stated = verdict.grade(min);
        if (stated.isEmpty() && (verdict.isStated() || min != null)) {
            // A contradiction, or a crash in place of a score, must not become a pass by being negated.
            throw Failure.unreadable((verdict.isStated() ? "though it stated a pass, " : "") + describe(result));
        }
        if (stated.isEmpty()
                && negated
                && (result.code() > 1 || (result.code() == 1 && !result.errors().isBlank()))) {
            throw Failure.grader(
                    "a negated program must fail with exit code 1 and nothing on standard error, or print a verdict; "
                            + describe(result));
        }
        return stated.orElseGet(() -> result.code() == 0 ? Grade.pass() : Grade.fail(describe(result) + hint(folder)));
    }

    /** A listed name inside a longer argument, such as a shell's script, leads to the trial's folder and not to the user's file. */
    private void requireOwnFilesUnchanged(Path folder) throws Failure {
        for (Map.Entry<String, String> listed : own.entrySet()) {
            Pattern named = Pattern.compile("(?<![\\w./-])(?:\\./)?" + Pattern.quote(listed.getKey()) + "(?![\\w.-])");
            Path theirs = folder.resolve(listed.getKey());
            // A script that names the user's own path too is taken to copy it in first.
            boolean onlyRelative = command.stream()
                    .anyMatch(each -> named.matcher(each).find() && !each.contains("/" + listed.getKey() + " "));
            if (!listed.getKey().equals(".")
                    && onlyRelative
                    && Files.exists(theirs)
                    && !isSame(theirs, Path.of(listed.getValue()))) {
                throw Failure.grader("the trial's folder has another " + listed.getKey()
                        + ", which the command would use in place of yours; give that path as an argument of its own");
            }
        }
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return ListedFiles.digest(one, (file, hash) -> {}).equals(ListedFiles.digest(other, (file, hash) -> {}));
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Describes the result with the end of both output streams, since test runners report on either. */
    private static String describe(ProgramResult result) {
        String output = result.output().strip();
        String end = output.length() > OUTPUT_SHOWN ? "…" + output.substring(output.length() - OUTPUT_SHOWN) : output;
        return new ProgramResult(result.code(), "", (end + "\n" + result.errors()).strip()).describe();
    }

    private String hint(Path folder) {
        return command.stream()
                .filter(argument -> !argument.startsWith("/")
                        && program.beside(argument).isFile()
                        && !new File(folder.toFile(), argument).exists())
                .findFirst()
                .map(name -> " (" + name
                        + " is not in the trial's folder; for the one beside the eval file, list it under files)")
                .orElse("");
    }
}
