package io.trialgate.web;

import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.page.Passage;

/** An item as the page's script takes it. {@link ReviewText} has its parts. */
final class ReviewCard {
    private ReviewCard() {}

    static Value of(ReviewItem item) {
        ReviewItem.Label own = item.own();
        return Value.object()
                .put("key", item.key())
                .put("rubric", SafeText.lines(item.rubric().strip()))
                .put(
                        "choices",
                        Value.from(item.choices().stream().map(Words::of).toList()))
                .put(
                        "attachments",
                        Value.list(item.attachments().stream()
                                .map(ReviewCard::attachment)
                                .toList()))
                .put(
                        "others",
                        Value.list(item.others().stream().map(ReviewCard::label).toList()))
                .put("own", own == null ? Value.MISSING : label(own))
                .build();
    }

    /** The page asks for the content apart. */
    private static Value attachment(Attachment attachment) {
        return Value.object()
                .put("name", attachment.fileName())
                .put("caption", Passage.of("", attachment).text())
                .put("image_type", attachment.isImage() ? attachment.mediaType() : null)
                .build();
    }

    private static Value label(ReviewItem.Label label) {
        return Value.object()
                .put("reviewer", SafeText.line(label.reviewer()))
                .put("choice", Words.of(label.choice()))
                .put("note", SafeText.lines(label.note()))
                .build();
    }
}
