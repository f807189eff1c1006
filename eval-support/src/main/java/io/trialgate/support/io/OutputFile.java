package io.trialgate.support.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trialgate.ports.TextFiles;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** Writes a file whole or not at all, so that a failure never costs the file that was there. */
public final class OutputFile {
    private OutputFile() {}

    /** Writes what the file is to hold. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /** Writes the bytes that the file is to hold. */
    public interface Bytes {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Writes UTF-8, and makes any folders on the way. Throws {@link UncheckedIOException}. */
    public static void write(Path file, Content content) {
        writeBytes(file, bytes -> {
            try (Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8))) {
                content.writeTo(out);
            }
        });
    }

    /** Like {@link #write}, for a file that is not text. */
    public static void writeBytes(Path file, Bytes content) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                // A device or a pipe, such as /dev/stdout, must not be replaced.
                fill(file, content);
                return;
            }
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path folder = requireNonNull(target.getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Path draft = folder.resolve(
                    "." + target.getFileName() + "." + ProcessHandle.current().pid());
            try {
                keepPermissions(target, draft);
                fill(draft, content);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** The exception for a file that could not be written. */
    public static UncheckedIOException failure(Path file, IOException cause) {
        return new UncheckedIOException("cannot write " + file + ": " + TextFiles.cause(cause), cause);
    }

    /** Gives the draft the file's permissions, so that a private file stays private. */
    private static void keepPermissions(Path file, Path draft) throws IOException {
        if (Files.exists(file) && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(Files.write(draft, new byte[0]), Files.getPosixFilePermissions(file));
        }
    }

    private static void fill(Path file, Bytes content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            content.writeTo(out);
        }
    }
}
