package io.trialgate.runtime.internal.load;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Spec;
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

/** Reads the keys by which any target is recognised again: {@code identity} and {@code files}. */
final class TargetIdentity {
    /** Folders that change while the code stays the same. */
    private static final Set<String> NOISE = Set.of(".git", ".trialgate", "__pycache__");

    private TargetIdentity() {}

    /** Describes both keys in {@code options}, and returns whether either says anything. */
    static boolean read(Options options) {
        Spec identity = options.spec("identity");
        Value.Builder stated = Value.object();
        if (options.has("identity") && !identity.value().isObject()) {
            options.problem("identity", "identity: expected names and values, such as {git: 3f2a1c9}");
        }
        identity.value().fields().forEach((name, value) -> {
            if (value.isAbsent() || value.text().isBlank()) {
                options.problem("identity", "identity: '" + name + "' has no value, so it would identify nothing");
            }
            stated.put(name, identity.get(name).text());
        });
        boolean any = stated.size() > 0;
        options.describe("identity", any ? stated.build() : Value.MISSING);

        List<String> digests = options.texts("files").stream()
                .map(name -> digest(options, name))
                .toList();
        options.describe("files", digests.isEmpty() ? Value.MISSING : Value.from(digests));
        return any || !digests.isEmpty();
    }

    private static String digest(Options options, String name) {
        try {
            Path path = options.loading().folder().resolve(name);
            return Files.isDirectory(path) ? folderDigest(path) : fileDigest(path);
        } catch (IOException e) {
            options.problem("files", "files: cannot read " + name + ": " + TextFiles.cause(e));
        } catch (UncheckedIOException e) {
            options.problem(
                    "files", "files: cannot read " + name + ": " + TextFiles.cause(requireNonNull(e.getCause())));
        } catch (InvalidPathException e) {
            options.problem("files", "files: " + Words.quote(name) + " is not a path");
        }
        return "";
    }

    private static String folderDigest(Path folder) throws IOException {
        Value.Builder files = Value.object();
        try (Stream<Path> found = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : found.filter(Files::isRegularFile).toList()) {
                List<String> steps = new ArrayList<>();
                folder.relativize(file).forEach(step -> steps.add(step.toString()));
                if (Collections.disjoint(steps, NOISE)) {
                    files.put(String.join("/", steps), fileDigest(file));
                }
            }
        }
        if (files.size() == 0) {
            throw new IOException("the folder is empty");
        }
        return Sha256.of(files.build());
    }

    private static String fileDigest(Path file) throws IOException {
        MessageDigest digest = Sha256.start();
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return Sha256.finish(digest);
    }
}
