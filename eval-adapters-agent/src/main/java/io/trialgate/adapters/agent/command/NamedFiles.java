package io.trialgate.adapters.agent.command;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files and the folders of code that a command names, as it spells them. Those that it writes to are left out. */
final class NamedFiles {
    /** An option whose value is a script, as in {@code sh -c}. */
    private static final Pattern BEFORE_SCRIPT = Pattern.compile("-[a-z]{0,3}c");

    private static final Pattern SCRIPT_WORD =
            Pattern.compile("(?<=\")[^\"]++(?=\")|(?<=')[^']++(?=')|>|[^\\s;|&<>()\"'`]++");
    private static final Pattern BEFORE_MODULE = Pattern.compile("-m|import|from");
    private static final Pattern BEFORE_CLASS_PATH = Pattern.compile("-cp|-classpath|--class-path");
    private static final Pattern BEFORE_CODE_FOLDER =
            Pattern.compile("cd|run|--project|--directory|(?:.*/)?(?:python[\\d.]*|node|deno|bun)");
    private static final Pattern BEFORE_OUTPUT = Pattern.compile(
            "(?i)>|tee|-o|(?!--no-)(?:(?:[\\w-]*[-_])?(?:logs?|cache|trace|pid)|-*out(?:put)?)(?:[-_]?(?:file|path|to))?");
    private static final Pattern OUTPUT = Pattern.compile("(?i).*\\.(?:log|out|err|pid|tmp|cache)");
    private static final Pattern INTERPRETER = Pattern.compile(
            "(?:python|pypy|node|deno|bun|java|ruby|perl|php|dotnet|go|uv|npx|env|Rscript|(?:ba|da|z)?sh)[\\d.]*(?:\\.exe)?");
    private static final List<String> SYSTEM_FOLDERS =
            List.of("/bin", "/sbin", "/usr/bin", "/usr/sbin", "/dev", "/proc", "/sys");

    final Set<Path> files = new LinkedHashSet<>();
    final Set<Path> sourceFolders = new LinkedHashSet<>();
    final Set<Path> classFolders = new LinkedHashSet<>();
    /** The file or the top package of each local Python module. */
    final Set<Path> modules = new LinkedHashSet<>();

    private final Path home;

    /** @param home where the command starts */
    NamedFiles(List<String> command, Path home) {
        this.home = home;
        // A program's bare name is looked up on the PATH.
        String before = command.get(0);
        if (before.contains("/") || before.contains(File.separator)) {
            addPath("", before);
        }
        for (String word : words(command)) {
            add(before, word);
            int equals = word.indexOf('=');
            if (equals > 0) {
                add(word.substring(0, equals), word.substring(equals + 1));
            }
            before = word;
        }
    }

    private static List<String> words(List<String> command) {
        List<String> words = new ArrayList<>();
        for (int i = 1; i < command.size(); i++) {
            words.add(command.get(i));
            if (BEFORE_SCRIPT.matcher(command.get(i - 1)).matches()) {
                SCRIPT_WORD
                        .matcher(command.get(i))
                        .results()
                        .map(MatchResult::group)
                        .forEach(words::add);
            }
        }
        return words;
    }

    private void add(String before, String word) {
        if (BEFORE_CLASS_PATH.matcher(before).matches()) {
            for (String entry : word.split(File.pathSeparator, -1)) {
                existing(entry.replaceFirst("\\*$", ""))
                        .ifPresent(path -> (isFolder(path) ? classFolders : files).add(path));
            }
        } else if (BEFORE_MODULE.matcher(before).matches() && isLocalModule(word)) {
            // Python imports from the folder in which it starts.
            sourceFolders.add(Path.of(""));
            String top = word.replaceFirst("\\..*", "");
            existing(top + ".py").or(() -> existing(top)).ifPresent(modules::add);
        } else if (!word.isEmpty()) {
            addPath(before, word);
        }
    }

    /** Code is never taken for output, since an option such as --trace may have no value. */
    private static boolean isOutput(String before, Path file) {
        return OUTPUT.matcher(file.toString()).matches()
                || (BEFORE_OUTPUT.matcher(before).matches() && !SourceFolder.isSource(file));
    }

    private boolean isLocalModule(String word) {
        String path = word.replace('.', '/');
        return word.matches("\\w[\\w.]*")
                && Stream.of(path + ".py", path + "/__init__.py", path + "/__main__.py")
                        .anyMatch(name -> existing(name).isPresent());
    }

    private void addPath(String before, String word) {
        existing(word).ifPresent(path -> {
            if (isFolder(path)) {
                if (BEFORE_CODE_FOLDER.matcher(before).matches()) {
                    sourceFolders.add(path);
                }
            } else if (Files.isRegularFile(home.resolve(path))
                    && !isOutput(before, path)
                    && !belongsToTheMachine(path)) {
                files.add(path);
            }
        });
    }

    /** An interpreter or a system's tool differs between machines that run the same build. */
    private boolean belongsToTheMachine(Path path) {
        return SYSTEM_FOLDERS.stream().anyMatch(path::startsWith)
                || INTERPRETER.matcher(String.valueOf(path.getFileName())).matches()
                || SourceFolder.isInstalled(home.resolve(path));
    }

    private boolean isFolder(Path path) {
        return Files.isDirectory(home.resolve(path));
    }

    private Optional<Path> existing(String word) {
        try {
            return Optional.of(Path.of(word).normalize()).filter(path -> Files.exists(home.resolve(path)));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
