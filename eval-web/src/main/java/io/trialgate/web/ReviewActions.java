package io.trialgate.web;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.pages.PageFiles;
import io.trialgate.runtime.ReviewSession;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Carries out the review page's requests, one at a time. Every answer includes the reviewer's progress. */
final class ReviewActions {
    private static final int MAX_NOTE_LENGTH = 10_000;
    private static final BigDecimal MAX_MILLIS =
            BigDecimal.valueOf(Duration.ofDays(1).toMillis());

    private final ReviewSession session;
    /** How often each answer was stored, by the id that the page gave it. A lost reply makes the page send it again. */
    private final Multiset<String> stored = HashMultiset.create();

    private final Set<String> discarded = new HashSet<>();
    private boolean closed;

    ReviewActions(ReviewSession session) {
        this.session = session;
    }

    /** The page that sends these requests, to paths beside its own. */
    static Reply page() throws IOException {
        return Reply.text(200, "text/html", PageFiles.read(ReviewActions.class, "review.html"));
    }

    /** Answers a request whose path has the step {@code action}. */
    Reply answer(Request request) throws IOException {
        String path = "/" + request.get("action");
        return switch (path) {
            case "/text" -> ReviewText.of(item(request.body()));
            case "/attachment" -> Reply.bytes("application/octet-stream", attachment(request.body()));
            default -> Reply.json(perform(path, request.body()));
        };
    }

    /** Throws {@link IllegalArgumentException} for a request that makes no sense, and whatever the session throws. */
    private synchronized Value perform(String path, Value request) {
        checkState(!closed, "the review has ended");
        String key = request.get("key").text();
        Value.Builder answer = Value.object();
        switch (path) {
            case "/next" -> session.next(key).ifPresent(item -> answer.put("item", ReviewCard.of(item)));
            case "/item" -> answer.put("item", ReviewCard.of(session.item(key)));
            case "/label" -> label(key, request);
            case "/discard" -> discard(key, request.get("id").text());
            case "/labelled" -> answer.put("keys", Value.from(session.labelled()));
            case "/finish" -> closed = true;
            default -> throw new IllegalArgumentException("unknown request " + Words.quote(path));
        }
        ReviewSession.Progress progress = session.progress();
        return answer.put("reviewer", SafeText.line(session.reviewer()))
                .put("labelled", progress.labelled())
                .put("total", progress.total())
                .build();
    }

    private synchronized ReviewItem item(Value request) {
        checkState(!closed, "the review has ended");
        return session.item(request.get("key").text());
    }

    /** The content of one of an item's attachments, by its name. */
    private byte[] attachment(Value request) throws IOException {
        return item(request).attachments().stream()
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
        checkArgument(
                note.length() <= MAX_NOTE_LENGTH, "a note is at most %s", Words.count(MAX_NOTE_LENGTH, "character"));
        Value millis = request.get("ms");
        checkArgument(
                millis.isNumber()
                        && millis.number().signum() >= 0
                        && millis.number().scale() == 0,
                "'ms' is the time spent, in whole milliseconds");
        String id = request.get("id").text();
        checkArgument(!discarded.contains(id), "this answer was discarded");
        ReviewItem.Label before = session.item(key).own();
        try {
            session.label(
                    key,
                    choice,
                    note,
                    Duration.ofMillis(millis.number().min(MAX_MILLIS).longValue()));
        } catch (RuntimeException e) {
            // A store can fail after it has taken the label.
            stored.add(id, Objects.equals(before, session.item(key).own()) ? 0 : 1);
            throw e;
        }
        stored.add(id);
    }

    /** Withdraws an answer if it was stored, and refuses it if it is still on its way. */
    private void discard(String key, String id) {
        checkArgument(!id.isEmpty(), "'id' names the answer to discard");
        discarded.add(id);
        while (stored.contains(id)) {
            session.withdraw(key);
            stored.remove(id);
        }
    }
}
