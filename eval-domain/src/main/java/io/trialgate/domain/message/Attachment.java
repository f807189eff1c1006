package io.trialgate.domain.message;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteStreams;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An image or a PDF that goes with a task. It is known by its content alone, since a file's name can give the answer away. The
 * content is read only when it is needed. Attachments with the same content are equal.
 */
public final class Attachment {
    /** The limit on the attachments of one case together, which every provider's requests can hold. */
    public static final int MAX_MEGABYTES = 20;

    public static final int MAX_IN_A_CASE = 100;

    /** The {@code type} of the part that stands for an attachment in a stored message. */
    static final String PART_TYPE = "attachment";

    private final MediaType type;
    private final long size;
    private final String sha256;
    private final Content content;

    /** Gives the bytes, any number of times and on any thread. */
    @FunctionalInterface
    public interface Content {
        InputStream open() throws IOException;
    }

    private interface InMemory extends Content {}

    private Attachment(MediaType type, long size, String sha256, Content content) {
        this.type = type;
        this.size = size;
        this.sha256 = sha256;
        this.content = content;
    }

    /** Throws {@link IllegalArgumentException} if the bytes are too many, or are no image or PDF of a known type. */
    public static Attachment of(byte[] bytes) {
        byte[] copy = bytes.clone();
        try {
            return read((InMemory) () -> new ByteArrayInputStream(copy));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** Like {@link #of}, for content that is not kept in memory. It is read once now, to be hashed. */
    public static Attachment read(Content content) throws IOException {
        MessageDigest digest = Sha256.start();
        try (InputStream in = new DigestInputStream(content.open(), digest)) {
            byte[] start = in.readNBytes(MediaType.TELLING_BYTES);
            MediaType type = MediaType.of(start);
            long size = start.length + ByteStreams.exhaust(ByteStreams.limit(in, (long) MAX_MEGABYTES << 20));
            checkArgument(size <= MAX_MEGABYTES << 20, "it is larger than the limit of %s MB", MAX_MEGABYTES);
            return new Attachment(type, size, Sha256.finish(digest), content);
        }
    }

    /** Reads what {@link #toValue} wrote. {@code contents} finds the content by its digest. */
    public static Attachment from(Value stored, Function<String, Content> contents) {
        String sha256 = stored.get("sha256").text();
        checkArgument(
                sha256.matches("[0-9a-f]{64}") && stored.get("bytes").isNumber(),
                "an attachment lacks its digest or size");
        return new Attachment(
                MediaType.named(stored.get("media_type").text()),
                stored.get("bytes").number().longValue(),
                sha256,
                contents.apply(sha256));
    }

    /** True if this part of a stored message only names an attachment, as {@link #toValue} does. */
    public static boolean isNamedBy(Value part) {
        return part.get("type").text().equals(PART_TYPE) && part.get("sha256").isText();
    }

    /** Such as {@code image/png}. */
    public String mediaType() {
        return type.mediaType;
    }

    /** False for a PDF. */
    public boolean isImage() {
        return type != MediaType.PDF;
    }

    /** True if keeping it keeps its whole content in memory, as for one that {@link #of} made. */
    public boolean isInMemory() {
        return content instanceof InMemory;
    }

    /** In bytes. */
    public long size() {
        return size;
    }

    /** The digest of the content, in hex. */
    public String sha256() {
        return sha256;
    }

    /** A name for a file that holds it, such as {@code 3f2a1c9d07be.png}. */
    public String fileName() {
        return sha256.substring(0, 12) + "." + type.extension;
    }

    /** The content as its source gives it. {@link #writeTo} and {@link #bytes} also check it. */
    public Content content() {
        return content;
    }

    /** Writes the content. Throws, at the latest after the last byte, if it is no longer what was hashed. */
    public void writeTo(OutputStream out) throws IOException {
        MessageDigest digest = Sha256.start();
        try (InputStream in = new DigestInputStream(content.open(), digest)) {
            ByteStreams.limit(in, size).transferTo(out);
            if (in.read() >= 0 || !Sha256.finish(digest).equals(sha256)) {
                throw new IOException("it has changed since it was hashed");
            }
        }
    }

    /** The whole content, checked as by {@link #writeTo}. */
    public byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) size);
        writeTo(bytes);
        return bytes.toByteArray();
    }

    /** What stands for it in stored cases and messages. */
    public Value toValue() {
        return Value.object()
                .put("bytes", size)
                .put("media_type", type.mediaType)
                .put("sha256", sha256)
                .put("type", PART_TYPE)
                .build();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attachment that && sha256.equals(that.sha256);
    }

    @Override
    public int hashCode() {
        return sha256.hashCode();
    }

    @Override
    public String toString() {
        return fileName();
    }
}
