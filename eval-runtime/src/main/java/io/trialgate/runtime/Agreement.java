package io.trialgate.runtime;

import io.trialgate.domain.agreement.Alpha;
import io.trialgate.domain.agreement.Level;
import io.trialgate.domain.agreement.Ratings;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.RowReader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Measures how far people agree, from a file of their ratings. For ratings in memory, use {@link Ratings}. */
public final class Agreement {
    private static final List<String> COLUMNS = List.of("item", "rater", "label");

    private Agreement() {}

    /**
     * Reads rows of {@code item}, {@code rater} and {@code label}, in any format that cases can have.
     *
     * @param warnings is told of lines that were ignored
     * @throws InvalidInputException if a row is refused, or none has a label
     */
    public static Alpha of(Path file, Level level, Consumer<String> warnings) {
        Ratings ratings = new Ratings(level);
        RowReader.read(
                        Plugins.installed(),
                        file,
                        COLUMNS,
                        row -> ratings.add(
                                name(row, "item"),
                                name(row, "rater"),
                                row.get("label").value()))
                .forEach(warnings);
        Alpha alpha = ratings.alpha();
        if (alpha.ratings() == 0) {
            throw new InvalidInputException(
                    new Location(file.toString(), 0),
                    "no row has a label; give each rating a row, with the columns item, rater and label");
        }
        return alpha;
    }

    /** As for a case's id, the JSON numbers 7 and 7.0 are both "7", and what was typed in YAML stays as typed. */
    private static String name(Spec row, String column) {
        Spec cell = row.get(column);
        Value value = cell.value();
        if (value.isNumber() && cell.text().equals(value.text())) {
            return value.toString();
        }
        return value.isAbsent() ? "" : cell.text().strip();
    }
}
