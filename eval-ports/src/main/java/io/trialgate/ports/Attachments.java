package io.trialgate.ports;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Attachment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes attachments from files. */
public final class Attachments {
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
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot attach " + file + ": " + TextFiles.cause(e), e);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("cannot attach " + file + ": " + e.getMessage(), e);
        }
    }
}
