package io.trialgate.pages;

import io.trialgate.domain.message.Attachment;
import io.trialgate.support.page.Passage;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The images of one page, as data URLs, until they have used up their share of its size. For one thread. */
final class Previews {
    private static final int MAX_CHARACTERS = 2_000_000;
    private static final int MAX_HELD = 32 << 20;
    private static final int MAX_UNSCALED_SIZE = 100_000;

    /** Bounds the time that a page takes, since an image must be decoded to learn whether it can be shown. */
    private static final int MAX_READ = 200;

    private final Map<Attachment, Optional<String>> made = new HashMap<>();
    private int used;
    private long held;
    private final Function<Attachment, @Nullable String> downloads;

    /** For a file, from which nothing can be downloaded. */
    Previews() {
        this(attachment -> null);
    }

    Previews(Function<Attachment, @Nullable String> downloads) {
        this.downloads = downloads;
    }

    /** The address of the whole attachment; null if it has none. */
    @Nullable
    String download(Attachment attachment) {
        return downloads.apply(attachment);
    }

    /** Returns the passages, without their images in memory once the page holds too many. */
    List<Passage> hold(List<Passage> passages) {
        return passages.stream().map(this::hold).toList();
    }

    private Passage hold(Passage passage) {
        Attachment attachment = passage.attachment();
        if (attachment == null || !attachment.isInMemory()) {
            return passage;
        }
        held += attachment.size();
        return held <= MAX_HELD ? passage : new Passage(passage.label(), passage.text(), passage.style());
    }

    /** Empty for a PDF, for an image that cannot be read or shrunk, and once the page has no more room. */
    Optional<String> of(Attachment attachment) {
        if (!attachment.isImage()
                || used >= MAX_CHARACTERS
                || (made.size() == MAX_READ && !made.containsKey(attachment))) {
            return Optional.empty();
        }
        Optional<String> url = made.computeIfAbsent(attachment, Previews::make);
        used += url.map(String::length).orElse(0);
        return url;
    }

    private static Optional<String> make(Attachment image) {
        try {
            return image.size() <= MAX_UNSCALED_SIZE
                    ? Optional.of(dataUrl(image.mediaType(), image.bytes()))
                    : Thumbnails.jpegOf(image.bytes()).map(jpeg -> dataUrl("image/jpeg", jpeg));
        } catch (IOException | RuntimeException | LinkageError unreadable) {
            // Decoders throw all sorts for a damaged image, and a trimmed Java may have none. The page still names it.
            return Optional.empty();
        }
    }

    private static String dataUrl(String mediaType, byte[] content) {
        return "data:" + mediaType + ";base64," + Base64.getEncoder().encodeToString(content);
    }
}
