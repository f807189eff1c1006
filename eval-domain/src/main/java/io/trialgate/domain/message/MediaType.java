package io.trialgate.domain.message;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Words;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of file that can be attached. Each is told by its first bytes, since extensions are often wrong. */
enum MediaType {
    PNG("image/png", "png", "\\x89PNG\r\n\\x1a\n"),
    JPEG("image/jpeg", "jpg", "\\xff\\xd8\\xff"),
    GIF("image/gif", "gif", "GIF8[79]a"),
    WEBP("image/webp", "webp", "RIFF.{4}WEBP"),
    PDF("application/pdf", "pdf", "%PDF-");

    static final int TELLING_BYTES = 32;

    final String mediaType;
    final String extension;
    private final Pattern start;

    MediaType(String mediaType, String extension, String start) {
        this.mediaType = mediaType;
        this.extension = extension;
        this.start = Pattern.compile(start, Pattern.DOTALL);
    }

    static MediaType of(byte[] firstBytes) {
        String text = new String(firstBytes, StandardCharsets.ISO_8859_1);
        checkArgument(!text.isEmpty(), "it is empty");
        checkArgument(!text.startsWith("version https://git-lfs"), "it is a Git LFS pointer; run 'git lfs pull'");
        return Stream.of(values())
                .filter(type -> type.start.matcher(text).lookingAt())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "it is no PNG, JPEG, GIF, WebP or PDF file; convert it, or put its text in the input"));
    }

    static MediaType named(String mediaType) {
        return Stream.of(values())
                .filter(type -> type.mediaType.equals(mediaType))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("an attachment has the unknown type " + Words.quote(mediaType)));
    }
}
