package io.trialgate.adapters.agent.command;

import com.google.common.base.Suppliers;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.io.GeneratedFiles;
import io.trialgate.support.io.ListedFiles;
import io.trialgate.support.io.RealPaths;
import java.io.File;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A program that grades: its options, what is hidden from it and what it is told. A subclass says how it is run. */
abstract class GradingProgram implements Grader {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);
    private static final Pattern DATA_FILE = Pattern.compile("(?i).*\\.(?:jsonl?|ndjson|[ct]sv|ya?ml)");

    final Program program;
    final List<String> command;
    final Duration timeout;
    final @Nullable BigDecimal min;
    private final boolean picksActual;
    private final boolean picksExpected;
    final Supplier<Launcher> launcher;
    /** The absolute path of each listed file or folder, by the name that a command would give it. */
    final Map<String, String> own = new HashMap<>();

    GradingProgram(Options options) {
        program = Program.read(options);
        timeout = options.duration("timeout", DEFAULT_TIMEOUT);
        min = options.rate("min").orElse(null);
        picksActual = options.has("actual") || options.has("extract");
        picksExpected = options.has("expected") || options.has("value");
        // The grading program starts in the agent's folder, where a file of the same name must not stand in for the
        // user's.

        for (String name : ListedFiles.read(options)) {
            File file = program.beside(name);
            if (file.exists()) {
                own.put(plain(name), file.getPath());
                options.loading().answerFiles().add(file.toPath());
            }
        }
        command = program.command().stream().map(this::withOwnPath).toList();
        Isolation.Level isolation = Isolation.read(options).level();
        if (isolation == Isolation.Level.SANDBOX) {
            options.problem("sandbox", "sandbox: a grader has no whole sandbox; leave the key out, or say false");
        }
        // The files of cases and the store are all known only once a run has begun.
        Set<Path> answerFiles = options.loading().answerFiles();
        launcher = Suppliers.memoize(() -> isolation == Isolation.Level.NONE
                ? Launcher.plain(program)
                : FileHidingLauncher.wherePossible(program, hidden(answerFiles, own.values())));
    }

    /** Makes the path absolute in an argument such as {@code tests/a.py::one} or {@code --config=tests/a.ini}, if it is listed. */
    private String withOwnPath(String argument) {
        int start = argument.startsWith("-") ? argument.indexOf('=') + 1 : 0;
        String path = plain(argument.substring(start));
        return own.keySet().stream()
                .filter(name -> path.equals(name) || path.startsWith(name + "/") || path.startsWith(name + "::"))
                .findFirst()
                .map(name -> argument.substring(0, start) + own.get(name) + path.substring(name.length()))
                .orElse(argument);
    }

    /** The eval file, files of cases and the store, unless the grader lists them. Fixtures and code stay in its sight. */
    private static Set<Path> hidden(Set<Path> answerFiles, Collection<String> own) {
        Set<Path> listed = own.stream().map(Path::of).map(RealPaths::of).collect(Collectors.toSet());
        return answerFiles.stream()
                .map(RealPaths::of)
                .filter(path -> GeneratedFiles.isStore(path)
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

    /** What the program is told of a trial, but for its attachments. */
    final Value view(TrialView trial) throws Failure {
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

    private static String plain(String name) {
        return name.replaceAll("^\\./|(?<=.)/$", "");
    }
}
