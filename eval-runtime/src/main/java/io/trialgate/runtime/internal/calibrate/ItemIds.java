package io.trialgate.runtime.internal.calibrate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.util.HashSet;
import java.util.Set;

/** Names the rows of one file, and refuses a file with too many. */
final class ItemIds {
    private static final int MAX_LENGTH = 200;

    private final Set<String> given = new HashSet<>();
    private final int most;
    private int rows;

    ItemIds(int most) {
        this.most = most;
    }

    /** The row's own id, or else its place in the file. */
    String next(Spec row) {
        if (++rows > most) {
            throw new InvalidInputException(
                    row.location(),
                    "a calibration takes at most " + Words.count(most, "item") + "; give a random sample");
        }
        Spec cell = row.get("id");
        if (Answers.isBlank(cell)) {
            return "row " + rows;
        }
        String id = cell.text().strip();
        checkArgument(id.length() <= MAX_LENGTH, "an id has at most %s characters", MAX_LENGTH);
        checkArgument(
                given.add(id),
                "the id %s is repeated; an item has one label, so settle people's disagreements first",
                Words.quote(id));
        return id;
    }
}
