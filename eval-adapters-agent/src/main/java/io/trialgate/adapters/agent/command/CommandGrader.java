package io.trialgate.adapters.agent.command;

import com.google.common.base.Suppliers;
import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TextFiles;
import io.trialgate.ports.TrialView;
import io.trialgate.support.io.ListedFiles;
import io.trialgate.support.io.OwnOutputs;
import io.trialgate.support.io.RealPaths;
import io.trialgate.support.json.Json;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a program in the trial's folder, and takes the verdict that it prints, or else its exit code. */
final class CommandGrader implements Grader {
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(5);
    private static final int OUTPUT_SHOWN = 2000;
    private static final Pattern DATA_FILE = Pattern.compile("(?i).*\\.(?:jsonl?|ndjson|[ct]sv|ya?ml)");

    private final Program program;
    private final List<String> command;
    private final Duration timeout;
    private final @Nullable BigDecimal min;
    private final boolean picksActual;
    private final boolean picksExpected;
    private final Supplier<Launcher> launcher;

    CommandGrader(Options options) {
        program = Program.read(options);
        timeout = options.duration("timeout", USUAL_TIMEOUT);
        min = options.rate("min").orElse(null);
        picksActual = options.has("actual") || options.has("extract");
        picksExpected = options.has("expected") || options.has("value");
        // The grading program starts in the agent's folder, where a file of the same name must not stand in for the
        // user's.
        Map<String, String> own = new HashMap<>();
        for (String name : ListedFiles.read(options)) {
            File file = program.beside(name);
            if (file.exists()) {
                own.put(plain(name), file.getPath());
                options.loading().answerFiles().add(file.toPath());
            }
        }
        command = program.command().stream()
                .map(argument -> own.getOrDefault(plain(argument), argument))
                .toList();
        Isolation.Level isolation = Isolation.read(options).level();
        if (isolation == Isolation.Level.SANDBOX) {
            options.problem("sandbox", "sandbox: a grader has no whole sandbox; leave the key out, or say false");
        }
        // The files of cases and the store are all known only once a run has begun.
        Set<Path> answerFiles = options.loading().answerFiles();
        launcher = Suppliers.memoize(() -> isolation == Isolation.Level.NONE
                ? Launcher.plain(program)
                : CoveredFiles.wherePossible(program, hidden(answerFiles, own.values())));
    }

    /** The eval file, files of cases and the store, unless the grader lists them. Fixtures and code stay in its sight. */
    private static Set<Path> hidden(Set<Path> answerFiles, Collection<String> own) {
        Set<Path> listed = own.stream().map(Path::of).map(RealPaths::of).collect(Collectors.toSet());
        return answerFiles.stream()
                .map(RealPaths::of)
                .filter(path -> OwnOutputs.isStore(path)
                        || (DATA_FILE.matcher(path.toString()).matches() && !listed.contains(path)))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }

    /** The program is given the whole trial. */
    @Override
    public boolean readsState() {
        return true;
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
            return run(workdir.get(), input);
        }
        try (TempFolders tempFolders = new TempFolders(Path.of(System.getProperty("java.io.tmpdir")))) {
            return run(tempFolders.newFolder(), input);
        } catch (IOException e) {
            throw Failure.grader("the program's temporary folder could not be made: " + TextFiles.cause(e));
        }
    }

    private Value view(TrialView trial) throws Failure {
        Value.Builder view = Value.object();
        TrialView.PARTS.forEach(part -> view.put(part, trial.at(Pointer.ROOT.child(part))));
        if (picksExpected) {
            view.put("expected", trial.expected());
        }
        if (picksActual) {
            view.put("output", trial.actual());
        }
        return view.build();
    }

    private Grade run(Path folder, String input) throws Failure, InterruptedException {
        Launch launch = launcher.get().launch(command, folder, Optional.of(folder));
        ProgramResult result = ProgramRun.run(launch.withLimit(timeout), input);
        if (result.isOutage() || result.isFailureOf("setsid") || result.isFailureOf(Bubblewrap.NAME)) {
            throw Failure.grader(describe(result));
        }
        CommandVerdict verdict = new CommandVerdict(result);
        Optional<Grade> stated = verdict.grade(min);
        if (stated.isEmpty() && verdict.statesPass()) {
            // A contradiction must not become a pass by being negated.
            throw Failure.unreadable("though it stated a pass, " + describe(result));
        }
        return stated.orElseGet(() -> result.code() == 0 ? Grade.pass() : Grade.fail(describe(result) + hint(folder)));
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

    private static String plain(String name) {
        return name.replaceAll("^\\./|(?<=.)/$", "");
    }
}
