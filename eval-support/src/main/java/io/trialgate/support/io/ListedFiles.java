package io.trialgate.support.io;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Options;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the option {@code files}, whose files and folders are recorded in the manifest by their digests. */
public final class ListedFiles {
    /** Folders that change while the code stays the same. */
    private static final Set<String> IGNORED_FOLDERS = Set.of(".git", ".trialgate", "__pycache__");

    private ListedFiles() {}

    /** Records the digests in the description, and returns the paths as they were written. */
    public static List<String> read(Options options) {
        List<String> names = options.texts("files");
        List<String> digests = names.stream().map(name -> digest(options, name)).toList();
        options.describe("files", digests.isEmpty() ? Value.MISSING : Value.from(digests));
        return names;
    }

    /** Returns the file itself, or a folder's files without those in ignored folders. */
    public static List<Path> within(Path path) throws IOException {
        try (Stream<Path> found = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = found.filter(file ->
                            Files.isRegularFile(file) && Collections.disjoint(steps(path, file), IGNORED_FOLDERS))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new IOException("the folder is empty");
            }
            return files;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static List<String> steps(Path folder, Path file) {
        List<String> steps = new ArrayList<>();
        folder.relativize(file).forEach(step -> steps.add(step.toString()));
        return steps;
    }

    private static String digest(Options options, String name) {
        try {
            Path path = options.loading().folder().resolve(name);
            return Files.isDirectory(path) ? folderDigest(path) : fileDigest(path);
        } catch (IOException e) {
            options.problem("files", "files: cannot read " + name + ": " + TextFiles.cause(e));
        } catch (InvalidPathException e) {
            options.problem("files", "files: " + Words.quote(name) + " is not a path");
        }
        return "";
    }

    private static String folderDigest(Path folder) throws IOException {
        Value.Builder files = Value.object();
        for (Path file : within(folder)) {
            files.put(String.join("/", steps(folder, file)), fileDigest(file));
        }
        return Sha256.of(files.build());
    }

    private static String fileDigest(Path file) throws IOException {
        MessageDigest digest = Sha256.start();
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return Sha256.finish(digest);
    }
}
