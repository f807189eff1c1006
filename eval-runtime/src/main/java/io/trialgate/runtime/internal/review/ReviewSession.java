package io.trialgate.runtime.internal.review;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.QuestionLabels;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.ports.ReviewDesk;
import io.trialgate.ports.ReviewItem;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.store.ReviewLog;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One reviewer's pile. It holds where each trial is, and reads a trial's text only to show it. Thread-safe. */
public final class ReviewSession implements ReviewDesk {
    private final ReviewedRun reviewedRun;
    private final ReviewSampler draw;
    private final ReviewLog log;
    private final ReviewSampler.Result drawn;
    private final Map<Fingerprint, Integer> places = new HashMap<>();
    private final BitSet labelled = new BitSet();
    private final Exhibits exhibits;
    private final ExposureRecorder exposureRecorder;

    public ReviewSession(ReviewedRun reviewedRun, ReviewSampler draw) {
        this.reviewedRun = reviewedRun;
        this.draw = draw;
        this.log = reviewedRun.run().reviewLog();
        this.drawn = draw.from(reviewedRun.run(), log);
        this.exhibits = new Exhibits(reviewedRun);
        this.exposureRecorder = new ExposureRecorder(reviewedRun.clock(), Exposure.Kind.REVIEW, draw.reviewer());
        for (Item item : drawn.items()) {
            labelled.set(places.size(), !draw.adjudicates() && own(item).isPresent());
            places.put(item.key(), places.size());
        }
    }

    @Override
    public String reviewer() {
        return draw.reviewer();
    }

    @Override
    public synchronized Optional<ReviewItem> next(String after) {
        int place = labelled.nextClearBit(after.isEmpty() ? 0 : place(after) + 1);
        return place < places.size() ? Optional.of(reveal(drawn.items().get(place))) : Optional.empty();
    }

    @Override
    public ReviewItem item(String key) {
        return reveal(drawn.items().get(place(key)));
    }

    @Override
    public synchronized void label(String key, ReviewItem.Choice choice, String note, Duration spent) {
        checkArgument(!spent.isNegative(), "a duration cannot be negative");
        int place = place(key);
        Item item = drawn.items().get(place);
        Exhibit exhibit = exhibits.of(item);
        Label label =
                new Label(item.question(), reviewer(), exhibit.answer(choice), exhibit.negated(), draw.adjudicates());
        reviewedRun.store(log, List.of(new ReviewLog.Draft(label, ReviewedRun.note(note), spent)));
        labelled.set(place);
    }

    @Override
    public synchronized Progress progress() {
        return new Progress(labelled.cardinality(), places.size());
    }

    public Map<TrialRecord.Disclosure, Long> withheld() {
        return drawn.withheld();
    }

    List<Item> items() {
        return drawn.items();
    }

    /** The one way by which a trial's text, a holdout's too, reaches a reviewer. */
    synchronized ReviewItem reveal(Item item) {
        exposureRecorder.reveal(reviewedRun.run(), item.suite());
        Exhibit exhibit = exhibits.of(item);
        Function<Label, ReviewItem.Label> shown =
                label -> new ReviewItem.Label(label.reviewer(), exhibit.choice(label.answer()), log.note(label));
        List<Label> others = draw.adjudicates() ? disputed(item) : List.of();
        return new ReviewItem(
                new Key(item.key(), draw.adjudicates()).toString(),
                exhibit.rubric(),
                exhibit.parts(),
                others.stream().map(shown).toList(),
                own(item).map(shown).orElse(null));
    }

    private List<Label> disputed(Item item) {
        QuestionLabels opinions = log.opinions(item.question());
        return opinions.isDisputed() ? opinions.standing() : opinions.independent();
    }

    private Optional<Label> own(Item item) {
        return log.opinions(item.question()).latest(reviewer(), draw.adjudicates());
    }

    private int place(String key) {
        Integer place = places.get(Key.parse(key).item());
        if (place == null) {
            throw new IllegalArgumentException("this pile has no item " + key);
        }
        return place;
    }
}
