package io.trialgate.web;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.ReviewSession;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;

/** Carries out the review page's requests, one at a time. Every answer includes the reviewer's progress. */
final class ReviewActions {
    static final String FINISH = "/finish";
    static final String ATTACHMENT = "/attachment";
    private static final int LONGEST_NOTE = 10_000;
    private static final BigDecimal MOST_MILLIS =
            BigDecimal.valueOf(Duration.ofDays(1).toMillis());

    private final ReviewSession desk;
    private boolean closed;

    ReviewActions(ReviewSession desk) {
        this.desk = desk;
    }

    /** Throws {@link IllegalArgumentException} for a request that makes no sense, and whatever the desk throws. */
    synchronized Value perform(String path, Value request) {
        checkState(!closed, "the review has ended");
        String key = request.get("key").text();
        Value.Builder answer = Value.object();
        switch (path) {
            case "/next" -> desk.next(key).ifPresent(item -> answer.put("item", ReviewCard.of(item)));
            case "/item" -> answer.put("item", ReviewCard.of(desk.item(key)));
            case "/label" -> label(key, request);
            case FINISH -> closed = true;
            default -> throw new IllegalArgumentException("unknown request " + Words.quote(path));
        }
        ReviewSession.Progress progress = desk.progress();
        return answer.put("reviewer", SafeText.line(desk.reviewer()))
                .put("labelled", progress.labelled())
                .put("total", progress.total())
                .build();
    }

    /** The content of one of an item's attachments, by its name. */
    synchronized byte[] attachment(Value request) throws IOException {
        checkState(!closed, "the review has ended");
        return desk.item(request.get("key").text()).attachments().stream()
                .filter(each -> each.fileName().equals(request.get("name").text()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("this item has no such attachment"))
                .bytes();
    }

    /** Refuses further requests, once the one under way has ended. */
    synchronized void close() {
        closed = true;
    }

    private void label(String key, Value request) {
        ReviewItem.Choice choice = Words.requireConstant(
                ReviewItem.Choice.class, "choice", request.get("choice").text());
        String note = request.get("note").text().strip();
        checkArgument(note.length() <= LONGEST_NOTE, "a note is at most %s", Words.count(LONGEST_NOTE, "character"));
        Value millis = request.get("ms");
        checkArgument(
                millis.isNumber()
                        && millis.number().signum() >= 0
                        && millis.number().scale() == 0,
                "'ms' is the time spent, in whole milliseconds");
        desk.label(
                key,
                choice,
                note,
                Duration.ofMillis(millis.number().min(MOST_MILLIS).longValue()));
    }
}
