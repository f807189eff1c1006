package io.trialgate.web;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.List;

/** An item as the page's script takes it. No text is cut short, since a reviewer answers for all of it. */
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
                        "parts",
                        Value.list(item.parts().stream().map(ReviewCard::part).toList()))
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

    private static Value part(ReviewItem.Part part) {
        List<Value> passages = passages(part).stream()
                .map(passage -> Value.object()
                        .put("label", SafeText.line(passage.label()))
                        .put("text", SafeText.lines(passage.text()))
                        .put("style", passage.style())
                        .build())
                .toList();
        return Value.object()
                .put("kind", Words.of(part.kind()))
                .put("passages", Value.list(passages))
                .build();
    }

    /** An output is shown whole, as it was given. Anything else is taken apart to be read more easily. */
    private static List<Passage> passages(ReviewItem.Part part) {
        Value content = part.content();
        if (part.kind() == ReviewItem.Kind.OUTPUT) {
            return List.of(Passage.of("", content));
        } else if (Message.isChat(content)) {
            return Passage.turns(Message.listFrom(content));
        }
        List<Passage> passages = new ArrayList<>();
        content.fields().forEach((name, field) -> passages.add(Passage.of(name, field)));
        for (Value each : content.items()) {
            String number = String.valueOf(passages.size() + 1);
            passages.add(
                    each.fields().isEmpty()
                            ? Passage.of(number, each)
                            : new Passage(number, fieldLines(each), "prose"));
        }
        return passages.isEmpty() ? List.of(Passage.of("", content)) : passages;
    }

    private static String fieldLines(Value object) {
        return object.fields().entrySet().stream()
                .map(field -> field.getKey() + ": " + field.getValue().text())
                .collect(joining("\n"));
    }
}
