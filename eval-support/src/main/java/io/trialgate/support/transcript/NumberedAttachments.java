package io.trialgate.support.transcript;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TrialView;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The attachments of some material that a judge or a person is to read, numbered from 1. It takes the images and PDFs that values
 * hold in Base64, in any provider's form, and leaves their numbers in their place. For one thread.
 */
public final class NumberedAttachments {
    /** A data URL or bare Base64, up to where the content starts like a PNG, JPEG, GIF, WebP or PDF file. */
    private static final Pattern ENCODED =
            Pattern.compile("(?:data:[^,]{0,200};base64,)?(?=iVBORw0KGg|/9j/|R0lGOD|UklGR|JVBERi0)");

    private final List<Attachment> attachments = new ArrayList<>();

    public NumberedAttachments(List<Attachment> first) {
        first.forEach(this::add);
    }

    /** Starts with those that came with a trial's input, and with the earlier turns of its conversation. */
    public static NumberedAttachments of(TrialView trial) {
        return new NumberedAttachments(
                Stream.concat(trial.attachments().stream(), Replies.imagesIn(trial.earlierMessages()).stream())
                        .toList());
    }

    /** The image or PDF that a part of a message is or holds. Empty for any other, such as an address. */
    public static Optional<Attachment> in(Part part) {
        if (part instanceof Part.Media media && media.attachment() != null) {
            return Optional.of(media.attachment());
        }
        // A stored message is read as the chat form, to which other providers' images are opaque.
        return PartReader.isMedia(part.source()) ? within(part.source()) : Optional.empty();
    }

    /** What stands in a text for the attachment at this place from 0. */
    public static String mark(int place) {
        return "[attachment " + (place + 1) + "]";
    }

    /** Each once, in the order of their numbers. */
    public List<Attachment> all() {
        return List.copyOf(attachments);
    }

    /** The value with a mark in place of each image or PDF within it. A value that is text stays so, whatever it spells. */
    public Value takeFrom(Value value) {
        if (value.isList()) {
            return Value.list(value.items().stream().map(this::markPart).toList());
        } else if (!value.isObject()) {
            return value;
        }
        Value.Builder marked = Value.object();
        value.fields().forEach((key, field) -> marked.put(key, markField(field)));
        return marked.build();
    }

    private Value markPart(Value item) {
        Optional<Attachment> held = PartReader.isMedia(item) ? within(item).or(() -> named(item)) : Optional.empty();
        return held.map(each -> Value.object()
                        .put("type", "text")
                        .put("text", add(each))
                        .build())
                .orElseGet(() -> markField(item));
    }

    private Value markField(Value field) {
        return decode(field).map(each -> Value.of(add(each))).orElseGet(() -> takeFrom(field));
    }

    /** A stored transcript names a case's attachment by its digest. */
    private Optional<Attachment> named(Value part) {
        return attachments.stream()
                .filter(each -> each.sha256().equals(part.get("sha256").text()))
                .findFirst();
    }

    private String add(Attachment attachment) {
        if (!attachments.contains(attachment)) {
            attachments.add(attachment);
        }
        return mark(attachments.indexOf(attachment));
    }

    private static Optional<Attachment> within(Value part) {
        return decode(part)
                .or(() -> part.fields().values().stream()
                        .flatMap(field -> within(field).stream())
                        .findFirst());
    }

    private static Optional<Attachment> decode(Value value) {
        Matcher start = ENCODED.matcher(value.isText() ? value.text() : "");
        if (!start.lookingAt()) {
            return Optional.empty();
        }
        try {
            return Optional.of(Attachment.of(Base64.getDecoder()
                    .decode(CharMatcher.anyOf("\r\n").removeFrom(value.text().substring(start.end())))));
        } catch (IllegalArgumentException onlyText) {
            return Optional.empty();
        }
    }
}
