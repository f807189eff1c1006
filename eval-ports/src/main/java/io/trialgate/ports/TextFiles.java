package io.trialgate.ports;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads small text files, and says in a user's words why a file could not be used. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * Returns a UTF-8 file's content, less a byte order mark.
     *
     * @throws IllegalArgumentException with the path and the cause
     */
    public static String read(Path file, int mostBytes) {
        try {
            if (Files.size(file) > mostBytes) {
                throw new IllegalArgumentException(file + " is larger than the limit of " + (mostBytes >> 20) + " MB");
            }
            String text = Files.readString(file);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read " + file + ": " + cause(e), e);
        }
    }

    /** Why a file operation failed, without the path. */
    public static String cause(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        } else if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
        } else if (failure instanceof FileSystemException system && system.getReason() != null) {
            return system.getReason();
        }
        return requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
