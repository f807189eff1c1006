package io.trialgate.runtime.internal.calibrate;

import io.trialgate.domain.agreement.Alpha;
import io.trialgate.domain.agreement.Level;
import io.trialgate.domain.agreement.Ratings;
import io.trialgate.domain.value.Location;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RowReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** People's ratings, with a row for each item and rater. */
public final class RatingFile {
    private static final List<String> COLUMNS = List.of("item", "rater", "label");
    private static final int MAX_ROWS = 1_000_000;
    private static final int MIN_ROW_LENGTH = "a,b,\n".length();

    private RatingFile() {}

    public static Alpha agreement(Path file, Level level, Consumer<String> warnings) {
        if (file.toFile().length() > MIN_ROW_LENGTH * (long) MAX_ROWS) {
            requireFewRows(file);
        }
        Ratings ratings = new Ratings(level);
        Problems misspellings = new Problems();
        RatingNames items = new RatingNames("item", misspellings);
        RatingNames raters = new RatingNames("rater", misspellings);
        RowReader.read(
                        Plugins.installed(),
                        file,
                        COLUMNS,
                        row -> ratings.add(
                                items.of(row), raters.of(row), row.get("label").value()))
                .forEach(warnings);
        misspellings.warnings().forEach(warnings);
        Alpha alpha = ratings.alpha();
        if (alpha.ratings() == 0) {
            throw new InvalidInputException(
                    new Location(file.toString(), 0),
                    "no row has a label; give each rating a row, with the columns item, rater and label");
        }
        return alpha;
    }

    /** Counts before anything is kept, so that a refusal needs no memory. */
    private static void requireFewRows(Path file) {
        AtomicInteger rows = new AtomicInteger();
        RowReader.read(Plugins.installed(), file, COLUMNS, row -> {
            if (rows.incrementAndGet() > MAX_ROWS) {
                throw new InvalidInputException(
                        row.location(),
                        "this is past the limit of 1,000,000 ratings; give a random sample of the items");
            }
        });
    }
}
