package io.trialgate.ports;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Makes attachments from files, and files from attachments. */
public final class Attachments {
    /** The folder beside a file of cases in which Trialgate puts the attachments of the cases that it writes there. */
    public static final String FOLDER = "attachments";

    private Attachments() {}

    /**
     * Hashes an image or a PDF, which is read again whenever it is sent or stored.
     *
     * @throws IllegalArgumentException if it cannot be read, is too large or is of another type, naming the file
     */
    public static Attachment of(Path file) {
        try {
            checkArgument(Files.isRegularFile(file), Files.exists(file) ? "it is not a file" : "there is no such file");
            return Attachment.read(() -> Files.newInputStream(file));
        } catch (IOException | IllegalArgumentException e) {
            // The path is quoted, so that a holdout's is withheld.
            throw new IllegalArgumentException(
                    "cannot attach " + Value.of(file.toString()) + ": "
                            + (e instanceof IOException unread ? TextFiles.cause(unread) : e.getMessage()),
                    e);
        }
    }

    /**
     * Writes an attachment into a folder under its {@link Attachment#fileName}, unless it is there already, and returns the file. The
     * folder is made if need be.
     *
     * @throws UncheckedIOException if it cannot be read or written, or another file has its name
     */
    @CanIgnoreReturnValue
    public static Path copy(Attachment attachment, Path folder) {
        Path file = folder.resolve(attachment.fileName());
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
                write(attachment, file);
            } else if (!Attachment.read(() -> Files.newInputStream(file)).equals(attachment)) {
                throw new IOException("another file has that name");
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot copy an attachment to " + file + ": " + TextFiles.cause(e), e);
        } catch (IllegalArgumentException e) {
            throw new UncheckedIOException(
                    "cannot copy an attachment to " + file + ": another file has that name", new IOException(e));
        }
    }

    /** The file gets its name only once it is whole and checked. */
    private static void write(Attachment attachment, Path file) throws IOException {
        Path draft = file.resolveSibling("." + UUID.randomUUID());
        try {
            try (OutputStream out = Files.newOutputStream(draft)) {
                attachment.writeTo(out);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
