package io.trialgate.web;

import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.review.ReviewItem.Choice;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.ReviewSession;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A pile in memory, whose disk can be made to fail. */
final class FakeDesk implements ReviewSession {
    record Stored(String key, Choice choice, String note, Duration spent) {}

    final List<Stored> stored = new CopyOnWriteArrayList<>();
    volatile boolean diskFull;
    private final List<ReviewItem> items;

    FakeDesk(ReviewItem... items) {
        this.items = List.of(items);
    }

    static ReviewItem asking(String key, Object input, String... outputs) {
        Stream<ReviewItem.Part> answers =
                Stream.of(outputs).map(text -> new ReviewItem.Part(ReviewItem.Kind.OUTPUT, Value.of(text)));
        return new ReviewItem(
                key,
                "Is it right?",
                Stream.concat(Stream.of(new ReviewItem.Part(ReviewItem.Kind.INPUT, Value.from(input))), answers)
                        .toList(),
                List.of(),
                null);
    }

    ReviewServer serve() throws IOException {
        return ReviewServer.start(this, 0);
    }

    @Override
    public String reviewer() {
        return "tester";
    }

    @Override
    public Optional<ReviewItem> next(String after) {
        return items.stream()
                .skip(items.stream().map(ReviewItem::key).toList().indexOf(after) + 1L)
                .map(each -> item(each.key()))
                .filter(each -> each.own() == null)
                .findFirst();
    }

    @Override
    public ReviewItem item(String key) {
        ReviewItem item = items.stream()
                .filter(each -> each.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no such item"));
        ReviewItem.Label own = stored.stream()
                .filter(label -> label.key().equals(key))
                .reduce((earlier, later) -> later)
                .map(label -> new ReviewItem.Label(reviewer(), label.choice(), label.note()))
                .orElse(null);
        return new ReviewItem(key, item.rubric(), item.parts(), item.others(), own);
    }

    @Override
    public void label(String key, Choice choice, String note, Duration spent) {
        if (diskFull) {
            throw new UncheckedIOException("the disk is full", new IOException());
        }
        stored.add(new Stored(item(key).key(), choice, note, spent));
    }

    @Override
    public void withdraw(String key) {
        stored.remove(stored.stream().map(Stored::key).toList().lastIndexOf(key));
    }

    @Override
    public List<String> labelled() {
        return stored.stream().map(Stored::key).distinct().toList();
    }

    @Override
    public Progress progress() {
        return new Progress((int) stored.stream().map(Stored::key).distinct().count(), items.size());
    }
}
