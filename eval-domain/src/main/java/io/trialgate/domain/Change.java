package io.trialgate.domain;

import io.trialgate.domain.value.Value;

/**
 * A difference in an environment's state.
 *
 * @param place a table, or a path with slashes that is relative to the trial's folder
 * @param detail what changed there, in the environment's own terms, such as the rows that were added
 */
public record Change(String place, Value detail) {
    public Value toValue() {
        return Value.object().put("place", place).put("detail", detail).build();
    }

    /** Reads what {@link #toValue} wrote. */
    public static Change from(Value change) {
        return new Change(change.get("place").text(), change.get("detail"));
    }
}
