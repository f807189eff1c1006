package io.trialgate.adapters.file.edit;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;

/** Makes one change to the rows of a valid file. Each method returns the whole new text, or throws {@link IllegalArgumentException} with the reason why it cannot. */
public interface RowEditor {
    /** A row's index from 0, and the line on which it starts. */
    record At(int index, int line) {}

    String append(List<Value> rows);

    String remove(List<At> rows);

    /** Sets columns in each of these rows, and replaces existing values. */
    String put(Map<At, Value> columns);

    /** The column names of a table; empty for other formats. */
    default List<String> header() {
        return List.of();
    }
}
