package io.trialgate.runtime.internal.records;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is checked out. It is read from git's own files, since git may not be installed and a run should not wait for it. */
record GitHead(Optional<String> branch, Optional<String> commit) {
    static final GitHead UNKNOWN = new GitHead(Optional.empty(), Optional.empty());
    static final String BRANCHES = "refs/heads/";

    private static final Pattern HASH = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");
    /** What HEAD names in a repository whose references are kept in the binary reftable format. */
    private static final String REFTABLE = BRANCHES + ".invalid";

    /** Of the repository, linked work tree or submodule that holds a folder. For a folder in a jar, the working folder's. */
    static GitHead of(Path folder) {
        try {
            Path start = folder.getFileSystem().equals(FileSystems.getDefault()) ? folder : Path.of("");
            for (Path tree = start.toRealPath(); tree != null; tree = tree.getParent()) {
                Path git = tree.resolve(".git");
                if (Files.exists(git)) {
                    return read(after("gitdir: ", git).map(tree::resolve).orElse(git));
                }
            }
            return UNKNOWN;
        } catch (IOException | UncheckedIOException | InvalidPathException unreadable) {
            return UNKNOWN;
        }
    }

    private static GitHead read(Path git) throws IOException {
        Optional<String> reference = after("ref: ", git.resolve("HEAD"));
        if (reference.isEmpty()) {
            return new GitHead(Optional.empty(), line(git.resolve("HEAD"), HASH.asMatchPredicate()));
        }
        String name = reference.get();
        if (!name.startsWith(BRANCHES) || name.equals(REFTABLE)) {
            return UNKNOWN;
        }
        Path common = after("", git.resolve("commondir")).map(git::resolve).orElse(git);
        Optional<String> commit = Files.exists(common.resolve(name))
                ? after("", common.resolve(name))
                : line(common.resolve("packed-refs"), line -> line.endsWith(" " + name))
                        .map(line -> line.substring(0, line.indexOf(' ')));
        return new GitHead(Optional.of(name.substring(BRANCHES.length())), commit.filter(HASH.asMatchPredicate()));
    }

    private static Optional<String> after(String prefix, Path file) throws IOException {
        return line(file, line -> line.startsWith(prefix)).map(line -> line.substring(prefix.length()));
    }

    private static Optional<String> line(Path file, Predicate<String> wanted) throws IOException {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (Stream<String> lines = Files.lines(file)) {
            return lines.filter(wanted).findFirst();
        }
    }
}
