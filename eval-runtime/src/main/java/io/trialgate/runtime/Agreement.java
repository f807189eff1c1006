package io.trialgate.runtime;

import io.trialgate.domain.agreement.Alpha;
import io.trialgate.domain.agreement.Level;
import io.trialgate.domain.agreement.Ratings;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.calibrate.RatingFile;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Measures how far people agree, from a file of their ratings. For ratings in memory, use {@link Ratings}. */
public final class Agreement {

    private Agreement() {}

    /**
     * Reads rows of {@code item}, {@code rater} and {@code label}, in any format that cases can have.
     *
     * @param warnings is told of lines that were ignored, and of names that look misspelt
     * @throws InvalidInputException if a row is refused, or none has a label
     */
    public static Alpha of(Path file, Level level, Consumer<String> warnings) {
        return RatingFile.agreement(file, level, warnings);
    }
}
