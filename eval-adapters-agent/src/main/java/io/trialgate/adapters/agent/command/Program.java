package io.trialgate.adapters.agent.command;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Options;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What to start, where, and with which variables. */
final class Program {
    private static final List<String> ALWAYS_PASSED = List.of(
            "PATH",
            "HOME",
            "LANG",
            "LANGUAGE",
            "LC_ALL",
            "LC_ADDRESS",
            "LC_COLLATE",
            "LC_CTYPE",
            "LC_IDENTIFICATION",
            "LC_MEASUREMENT",
            "LC_MESSAGES",
            "LC_MONETARY",
            "LC_NAME",
            "LC_NUMERIC",
            "LC_PAPER",
            "LC_TELEPHONE",
            "LC_TIME");
    private static final String DEFAULT_PATH = "/usr/bin:/bin";

    private final List<String> command = new ArrayList<>();
    private final List<String> written;
    private final Path folder;
    private final Map<String, String> variables;
    private final Optional<Path> setsid;

    private Program(Options options) {
        folder = options.loading().folder().toAbsolutePath();
        variables = variables(options);
        written = arguments(options);
        // A session of its own keeps the terminal's Ctrl-C from the program, and tells which processes are its
        // children.
        setsid = search("setsid", DEFAULT_PATH + File.pathSeparator + path());
        command.add(locate(options, written.get(0)).toString());
        command.addAll(written.subList(1, written.size()));
    }

    /** Reads {@code command} and {@code env}. */
    static Program read(Options options) {
        options.requireTrusted("start a program");
        return new Program(options);
    }

    /** The program's absolute path, and its arguments as they were written. */
    List<String> command() {
        return List.copyOf(command);
    }

    /** The command as the eval has it. */
    List<String> written() {
        return written;
    }

    /** The variables of {@code env} that are not named like credentials, and without any that their values hold. */
    Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        variables.forEach((name, value) -> {
            if (!ALWAYS_PASSED.contains(name) && !Credentials.isVariable(name, value)) {
                settings.put(name, Credentials.removedFrom(value));
            }
        });
        return settings;
    }

    /** The folder of the eval file. */
    Path folder() {
        return folder;
    }

    /** Resolves an argument against the eval's folder. It gives a File because a Path refuses some texts. */
    File beside(String argument) {
        File file = new File(argument);
        return file.isAbsolute() ? file : new File(folder.toFile(), argument);
    }

    /** Finds another program on this program's PATH. */
    Optional<Path> find(String name) {
        return search(name, path());
    }

    Stream<Path> pathFolders() {
        return folders(path());
    }

    /** Prepares a command line, which may wrap this program's, to start with this program's variables. */
    Launch launch(List<String> arguments, Path directory) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(setsid.stream().map(Path::toString), arguments.stream())
                                .toList())
                .directory(directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        return new Launch(builder, setsid.isPresent());
    }

    private static List<String> arguments(Options options) {
        List<Spec> written = options.required("command", key -> Optional.of(options.spec(key)))
                .oneOrMany();
        if (written.isEmpty() || written.get(0).text().isBlank()) {
            throw options.refuse("command", "command: expected a program and its arguments, such as [python3, app.py]");
        }
        List<String> arguments = written.stream().map(Spec::text).toList();
        // This comes before any refusal that quotes an argument.
        Credentials.among(arguments, options.variables()).ifPresent(index -> {
            throw options.refuse(
                    "command",
                    "command: item " + (index + 1) + " holds a credential, which would be stored with the run and"
                            + " shown in the list of processes; put it in a variable, name that under 'env', as in"
                            + " env: [API_KEY], and have the program read it");
        });
        for (Spec argument : written) {
            if (argument.value().isList() || argument.value().isObject()) {
                throw options.refuse(
                        "command", "command: an argument is text; put quotes around " + Words.quote(argument.text()));
            } else if (argument.text().indexOf('\0') >= 0) {
                throw options.refuse("command", "command: an argument cannot hold the character NUL");
            }
        }
        options.describe("command", Value.from(arguments));
        return arguments;
    }

    private static Map<String, String> variables(Options options) {
        Map<String, String> passed = new HashMap<>();
        for (String name : ALWAYS_PASSED) {
            options.variables().plain(name).ifPresent(value -> passed.put(name, value));
        }
        // What was written is not repeated, as it may hold a secret's value.
        if (options.has("env")
                && options.value("env").oneOrMany().stream()
                        .anyMatch(name -> !name.isText() || !name.text().matches("[A-Za-z_][\\w.]*"))) {
            options.problem(
                    "env", "env: expected names of variables, such as [API_KEY]; set their values outside the file");
            return passed;
        }
        for (String name : options.texts("env")) {
            if (!ALWAYS_PASSED.contains(name)) {
                options.variables()
                        .secret(name)
                        .ifPresentOrElse(
                                value -> passed.put(name, value),
                                () -> options.lack("env", "env: the variable " + name + " is not set, or is empty"));
            }
        }
        return passed;
    }

    private Path locate(Options options, String name) {
        boolean isPath = name.contains("/") || name.contains(File.separator);
        try {
            Path beside = folder.resolve(name);
            Optional<Path> found = isPath ? Optional.of(beside).filter(Program::canRun) : find(name);
            if (found.isPresent()) {
                return found.get();
            }
            String cure = "";
            if (Files.isRegularFile(beside)) {
                cure = canRun(beside)
                        ? "; for the one beside the eval file, write ./" + name
                        : "; make the file executable, or put its interpreter first, as in [python3, app.py]";
            } else if (name.contains(" ")) {
                cure = "; no shell splits the command, so write a list, such as [python3, app.py]";
            }
            throw options.refuse(
                    "command",
                    "command: there is no program " + Words.quote(name)
                            + (isPath ? " at " + beside.normalize() : " on the PATH") + cure);
        } catch (InvalidPathException e) {
            throw options.refuse("command", "command: " + Words.quote(name) + " is not a path");
        }
    }

    private String path() {
        return variables.getOrDefault("PATH", DEFAULT_PATH);
    }

    private Optional<Path> search(String name, String path) {
        return folders(path)
                .map(entry -> entry.resolve(name))
                .filter(Program::canRun)
                .findFirst();
    }

    private Stream<Path> folders(String path) {
        return Stream.of(path.split(File.pathSeparator, -1)).map(folder::resolve);
    }

    private static boolean canRun(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }
}
