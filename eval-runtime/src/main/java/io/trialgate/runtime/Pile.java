package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.QuestionLabels;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.ports.Attachments;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.runtime.internal.review.ItemContent;
import io.trialgate.runtime.internal.review.ItemKey;
import io.trialgate.runtime.internal.review.ItemReader;
import io.trialgate.runtime.internal.review.ItemRef;
import io.trialgate.runtime.internal.review.ReviewSampler;
import io.trialgate.runtime.internal.review.ReviewedRun;
import io.trialgate.runtime.internal.review.SheetWriter;
import io.trialgate.store.ReviewLog;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The trials that one reviewer was given, to be labelled on a page, in a sheet or through a tool of your own. A trial's
 * text is read only to show it. Thread-safe.
 */
public final class Pile implements ReviewSession {
    private final ReviewedRun reviewedRun;
    private final ReviewSampler sampler;
    private final ReviewLog log;
    private final ReviewSampler.Result selection;
    private final Map<Fingerprint, Integer> positions = new HashMap<>();
    private final BitSet labelled = new BitSet();
    private final ItemReader itemReader;
    private final ExposureRecorder exposureRecorder;

    Pile(ReviewedRun reviewedRun, ReviewSampler sampler) {
        this.reviewedRun = reviewedRun;
        this.sampler = sampler;
        this.log = reviewedRun.run().reviewLog();
        this.selection = sampler.select(reviewedRun.run(), log);
        this.itemReader = new ItemReader(reviewedRun);
        this.exposureRecorder = new ExposureRecorder(reviewedRun.clock(), Exposure.Kind.REVIEW, sampler.reviewer());
        for (ItemRef item : selection.items()) {
            labelled.set(positions.size(), !sampler.adjudicates() && own(item).isPresent());
            positions.put(item.key(), positions.size());
        }
    }

    @Override
    public String reviewer() {
        return sampler.reviewer();
    }

    @Override
    public synchronized Optional<ReviewItem> next(String after) {
        int position = labelled.nextClearBit(after.isEmpty() ? 0 : position(after) + 1);
        return position < positions.size()
                ? Optional.of(reveal(selection.items().get(position)))
                : Optional.empty();
    }

    @Override
    public ReviewItem item(String key) {
        return reveal(selection.items().get(position(key)));
    }

    @Override
    public synchronized void label(String key, ReviewItem.Choice choice, String note, Duration spent) {
        checkArgument(!spent.isNegative(), "a duration cannot be negative");
        int position = position(key);
        ItemRef item = selection.items().get(position);
        if (sampler.adjudicates()) {
            log.catchUp();
            ReviewedRun.checkAdjudicator(reviewer(), log.labelsOf(item.question()));
        }
        Label label = itemReader.of(item).label(item.question(), reviewer(), choice, sampler.adjudicates());
        reviewedRun.store(log, List.of(new ReviewLog.Draft(label, ReviewedRun.note(note), spent)));
        labelled.set(position);
    }

    @Override
    public synchronized void withdraw(String key) {
        int position = position(key);
        ItemRef item = selection.items().get(position);
        own(item).ifPresent(label -> reviewedRun.withdraw(log, label));
        labelled.set(
                position,
                own(item).isPresent()
                        && !(sampler.adjudicates()
                                && log.labelsOf(item.question()).isDisputed()));
    }

    @Override
    public synchronized List<String> labelled() {
        return labelled.stream().mapToObj(selection.items()::get).map(this::key).toList();
    }

    @Override
    public synchronized Progress progress() {
        return new Progress(labelled.cardinality(), positions.size());
    }

    /** This pile as a page or a tool needs it, without the sheet. */
    public ReviewSession desk() {
        return this;
    }

    /** Writes a sheet to fill in, for {@link Reviews#importSheet}. It flushes {@code out}, and leaves it open. Attachments are only named. */
    public void writeCsv(Writer out) throws IOException {
        sheet(Attachment::fileName).writeCsv(out);
    }

    /** The same, and copies the attachments into a folder, which should stand beside the sheet. */
    public void writeCsv(Writer out, Path attachments) throws IOException {
        sheet(copiedTo(attachments)).writeCsv(out);
    }

    /** Writes the sheet as an Excel workbook ({@code .xlsx}), and leaves {@code out} open. Attachments are only named. */
    public void writeWorkbook(OutputStream out) throws IOException {
        sheet(Attachment::fileName).writeWorkbook(out);
    }

    /** The same, and copies the attachments into a folder, which should stand beside the workbook. */
    public void writeWorkbook(OutputStream out, Path attachments) throws IOException {
        sheet(copiedTo(attachments)).writeWorkbook(out);
    }

    private static Function<Attachment, String> copiedTo(Path folder) {
        return each ->
                folder.getFileName() + "/" + Attachments.copy(each, folder).getFileName();
    }

    private SheetWriter sheet(Function<Attachment, String> place) {
        return new SheetWriter(
                selection.items(),
                this::reveal,
                place,
                reviewedRun.run().record().id());
    }

    /** How many trials were left out, by why their text is not shown. */
    public Map<TrialRecord.Disclosure, Long> withheld() {
        return selection.withheld();
    }

    /** Reads a trial's text for a reviewer. Nothing else does, so every exposure of a holdout is recorded here. */
    private synchronized ReviewItem reveal(ItemRef item) {
        exposureRecorder.reveal(reviewedRun.run(), item.suite());
        ItemContent content = itemReader.of(item);
        Function<Label, ReviewItem.Label> shown =
                label -> new ReviewItem.Label(label.reviewer(), content.choice(label.answer()), log.note(label));
        List<Label> others = sampler.adjudicates() ? disputed(item) : List.of();
        return new ReviewItem(
                key(item),
                content.rubric(),
                content.parts(),
                others.stream().map(shown).toList(),
                own(item).map(shown).orElse(null),
                content.attachments());
    }

    private String key(ItemRef item) {
        return new ItemKey(item.key(), sampler.adjudicates()).toString();
    }

    private List<Label> disputed(ItemRef item) {
        QuestionLabels opinions = log.labelsOf(item.question());
        return opinions.isDisputed() ? opinions.standing() : opinions.independent();
    }

    private Optional<Label> own(ItemRef item) {
        return log.labelsOf(item.question()).latest(reviewer(), sampler.adjudicates());
    }

    private int position(String key) {
        Integer position = positions.get(ItemKey.parse(key).item());
        if (position == null) {
            throw new IllegalArgumentException("this pile has no item " + key);
        }
        return position;
    }
}
