package io.trialgate.support.io;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Options;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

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
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return isIgnored(folder) || (!folder.equals(path) && GeneratedFiles.isStore(folder))
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isIgnored(file)) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            private boolean isIgnored(Path entry) {
                return !entry.equals(path) && IGNORED_FOLDERS.contains(String.valueOf(entry.getFileName()));
            }
        });
        if (files.isEmpty()) {
            throw new IOException("the folder is empty");
        }
        Collections.sort(files);
        return files;
    }

    /** The digest of a file, or of a folder without Trialgate's own outputs. {@code hashed} is told of each file in it. */
    public static String digest(Path path, BiConsumer<Path, String> hashed) throws IOException {
        if (!Files.isDirectory(path)) {
            String hash = FileHashes.of(path);
            hashed.accept(path, hash);
            return hash;
        }
        Value.Builder files = Value.object();
        for (Path file : within(path)) {
            if (!GeneratedFiles.isOutput(file)) {
                files.put(String.join("/", steps(path, file)), digest(file, hashed));
            }
        }
        return Sha256.of(files.build());
    }

    private static List<String> steps(Path folder, Path file) {
        List<String> steps = new ArrayList<>();
        folder.relativize(file).forEach(step -> steps.add(step.toString()));
        return steps;
    }

    private static String digest(Options options, String name) {
        try {
            return digest(options.loading().folder().resolve(name), (file, hash) -> {});
        } catch (IOException e) {
            options.problem("files", "files: cannot read " + name + ": " + TextFiles.cause(e));
        } catch (InvalidPathException e) {
            options.problem("files", "files: " + Words.quote(name) + " is not a path");
        }
        return "";
    }
}
