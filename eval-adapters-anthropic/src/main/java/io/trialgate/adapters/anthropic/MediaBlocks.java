package io.trialgate.adapters.anthropic;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.http.InlineFiles;
import java.util.Set;

/** Writes attachments, and the images and files of OpenAI's chat form, as blocks. */
final class MediaBlocks {
    private static final Set<String> IMAGES = Set.of("image/png", "image/jpeg", "image/gif", "image/webp");
    private static final String PDF = "application/pdf";

    private MediaBlocks() {}

    /** Throws an {@link IllegalArgumentException} if the protocol has no block for the part. */
    static Value write(Part.Media part, InlineFiles files) {
        checkArgument(
                !part.source().at("/image_url/detail").text().equals("low"),
                "the protocol cannot show an image in low detail");
        return files.add(part)
                .map(MediaBlocks::inline)
                .orElseGet(() -> linked(part))
                .put("cache_control", part.source().get("cache_control"))
                .build();
    }

    private static Value.Builder inline(InlineFiles.File file) {
        checkArgument(
                IMAGES.contains(file.mediaType()) || file.mediaType().equals(PDF),
                "it holds %s, and the protocol takes only PNG, JPEG, GIF, WebP and PDF",
                file.mediaType());
        Value source = MessageWriter.typed("base64")
                .put("media_type", file.mediaType())
                .put("data", file.base64())
                .build();
        return MessageWriter.typed(file.isImage() ? "image" : "document")
                .put("source", source)
                .put("title", file.isImage() || file.name().isEmpty() ? null : file.name());
    }

    private static Value.Builder linked(Part.Media part) {
        String url = InlineFiles.urlOf(part);
        checkArgument(
                url.matches("(?is)https?://.*"),
                "its %s part holds neither a data URL in Base64 nor the address of an image",
                Words.quote(part.source().get("type").text()));
        return MessageWriter.typed("image")
                .put("source", MessageWriter.typed("url").put("url", url).build());
    }
}
