package io.trialgate.runtime.internal.review;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.QuestionLabels;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RowReader;
import io.trialgate.store.ReviewLog;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes one reviewer's labels from a sheet that was filled in: all of them, or none. Each instance reads one sheet. */
public final class SheetReader {
    private static final List<String> COLUMNS = List.of("item", "label", "note", "seconds", "run");
    private static final int MAX_SECONDS = 1_000_000;

    private final ReviewedRun reviewedRun;
    private final String reviewer;
    private final Map<Fingerprint, Row> rows = new HashMap<>();
    private int blank;

    private record Row(
            boolean adjudicates,
            ReviewItem.Choice choice,
            String note,
            @Nullable Duration spent,
            Location location) {}

    /** How many rows were stored, had been stored before, and had no label. */
    public record Result(int stored, int unchanged, int blank, List<String> warnings) {}

    public SheetReader(ReviewedRun reviewedRun, String reviewer) {
        this.reviewedRun = reviewedRun;
        this.reviewer = ReviewedRun.reviewer(reviewer);
    }

    public Result read(Path file) {
        List<String> warnings = RowReader.read(reviewedRun.plugins(), file, COLUMNS, this::accept);
        if (rows.isEmpty()) {
            throw new InvalidInputException(new Location(file.toString(), 0), "no row has anything under 'label'");
        }
        int labelled = rows.size();
        ReviewLog log = reviewedRun.run().reviewLog();
        ItemReader itemReader = new ItemReader(reviewedRun);
        Problems problems = new Problems();
        List<ReviewLog.Draft> drafts = new ArrayList<>();
        ItemRef.scan(reviewedRun.run(), item -> {
            Row row = rows.remove(item.key());
            if (row != null) {
                try {
                    draft(item, row, itemReader.of(item), log).ifPresent(drafts::add);
                } catch (IllegalArgumentException e) {
                    problems.add(row.location, String.valueOf(e.getMessage()));
                }
            }
        });
        rows.values()
                .forEach(row -> problems.add(
                        row.location,
                        "run " + reviewedRun.run().record().id() + " has no such item; is the sheet another run's?"));
        problems.check();
        if (!drafts.isEmpty()) {
            reviewedRun.store(log, drafts);
        }
        return new Result(drafts.size(), labelled - drafts.size(), blank, warnings);
    }

    /** The label to store; empty if it is stored already, so that a sheet can be imported again as it fills. */
    private Optional<ReviewLog.Draft> draft(ItemRef item, Row row, ItemContent content, ReviewLog log) {
        Label label = content.label(item.question(), reviewer, row.choice, row.adjudicates);
        QuestionLabels opinions = log.labelsOf(item.question());
        boolean known = opinions.latest(reviewer, row.adjudicates)
                .filter(earlier -> earlier.equals(label) && log.note(earlier).equals(row.note))
                .isPresent();
        if (row.adjudicates && !known) {
            ReviewedRun.checkAdjudicator(reviewer, opinions);
        }
        return known ? Optional.empty() : Optional.of(new ReviewLog.Draft(label, row.note, row.spent));
    }

    private void accept(Spec row) {
        String run = cell(row, "run");
        if (!run.isEmpty() && !run.equals(reviewedRun.run().record().id())) {
            throw new InvalidInputException(
                    row.location(),
                    "this sheet is for run " + Words.shorten(run, 40) + ", not "
                            + reviewedRun.run().record().id());
        }
        String note = ReviewedRun.note(cell(row, "note"));
        if (cell(row, "label").isEmpty()) {
            checkArgument(note.isEmpty(), "this row has a note and no label; give it a label, or empty the note");
            blank++;
            return;
        }
        ItemKey key = ItemKey.parse(cell(row, "item"));
        ReviewItem.Choice choice = Words.requireConstant(ReviewItem.Choice.class, "label", cell(row, "label"));
        Row earlier = rows.putIfAbsent(
                key.item(), new Row(key.adjudicates(), choice, note, spent(cell(row, "seconds")), row.location()));
        if (earlier != null) {
            throw new IllegalArgumentException(
                    "this item is labelled on line " + earlier.location.line() + " too; keep one");
        }
    }

    private static @Nullable Duration spent(String seconds) {
        if (seconds.isEmpty()) {
            return null;
        }
        checkArgument(
                seconds.matches("\\d{1,6}([.,]\\d+)?"),
                "'seconds' is a number below %s, not %s",
                Words.number(MAX_SECONDS),
                Words.quote(seconds));
        return Duration.ofMillis(Math.round(Double.parseDouble(seconds.replace(',', '.')) * 1000));
    }

    private static String cell(Spec row, String column) {
        return row.get(column).value().isAbsent() ? "" : row.get(column).text().strip();
    }
}
