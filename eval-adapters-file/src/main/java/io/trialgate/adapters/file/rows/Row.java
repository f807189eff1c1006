package io.trialgate.adapters.file.rows;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import org.jspecify.annotations.Nullable;

/** One row of a file, as an object of columns.
 *
 * @param cells whether the row is from a table, where every value is text and an empty cell stands for none
 * @param spec the row's YAML source; null for other formats
 */
public record Row(
        Value value,
        Location location,
        boolean cells,
        @Nullable Spec spec) {
    static final int MAX_SIZE = 16 << 20;

    /** A column's own line, where that is known. */
    public Location locationOf(String column) {
        return spec == null ? location : spec.get(column).location();
    }

    static InvalidInputException tooLarge(Location location) {
        return new InvalidInputException(location, "this row is larger than the limit of 16 MB");
    }
}
