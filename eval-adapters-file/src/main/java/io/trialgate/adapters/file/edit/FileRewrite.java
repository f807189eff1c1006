package io.trialgate.adapters.file.edit;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An edit of a user's file. It is written to a temporary file beside it, where its relative paths mean the same, and replaces the file on commit. */
public final class FileRewrite implements AutoCloseable {
    private static final int MAX_SIZE = 64 << 20;

    private final TextFile file;
    private final Path real;
    private final byte[] original;
    private final Charset encoding;
    private final String byteOrderMark;
    private final Path draft;
    private String text;

    public FileRewrite(TextFile file) {
        this.file = file;
        if (file.size() > MAX_SIZE) {
            throw refuse("it is larger than the limit of 64 MB for an edit");
        } else if (!Files.isWritable(file.path())) {
            throw refuse("it is read-only");
        }
        try {
            real = file.path().toRealPath();
            original = Files.readAllBytes(real);
            // Plain UTF-16 would drop the byte order mark, and write its own order.
            boolean littleEndian = original.length > 0 && original[0] == (byte) 0xFF;
            encoding = !file.encoding().equals(UTF_16) ? file.encoding() : littleEndian ? UTF_16LE : UTF_16BE;
            String whole = new String(original, encoding);
            if (!encoding.canEncode() || !Arrays.equals(whole.getBytes(encoding), original)) {
                throw refuse("its bytes would not all stay the same in " + file.encoding() + "; save it as UTF-8");
            }
            byteOrderMark = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
            text = whole.substring(byteOrderMark.length());
            draft = Files.createTempFile(
                    real.getParent(), ".draft-", "-" + file.path().getFileName());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The text after the last {@link #write}, without a byte order mark. */
    public String text() {
        return text;
    }

    public Path path() {
        return file.path();
    }

    /** The temporary file with the edited text. */
    public TextFile draft() {
        return new TextFile(draft, file.encoding());
    }

    public void write(String edited) {
        try {
            ByteBuffer encoded = encoding.newEncoder().encode(CharBuffer.wrap(byteOrderMark + edited));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            // The copy brings the permissions, and the owner where that is allowed.
            Files.copy(real, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
            Files.write(draft, bytes, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
            text = edited;
        } catch (CharacterCodingException e) {
            throw refuse("the case has a character that " + file.encoding() + " cannot hold");
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void requireUntouched() {
        try {
            if (!Arrays.equals(Files.readAllBytes(real), original)) {
                throw refuse("something else changed it meanwhile; try again");
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void commit() {
        try {
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public InvalidInputException refuse(@Nullable String why) {
        return new InvalidInputException(file.at(0), "cannot edit it: " + why);
    }

    @Override
    public void close() {
        try {
            Files.deleteIfExists(draft);

        } catch (IOException e) {
            throw failure(e);
        }
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("cannot edit " + file.path() + ": " + TextFiles.cause(cause), cause);
    }
}
