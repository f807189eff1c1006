package io.trialgate.adapters.file.edit;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;

/**
 * One change to the rows of a text that is known to load. Each method returns the whole new text, or throws
 * {@link IllegalArgumentException} with the reason why it cannot.
 */
public interface RowEditor {
    /** Which row is meant: its number from 0 among those that are read, and the line on which it starts. */
    record At(int index, int line) {}

    String append(List<Value> rows);

    String remove(List<At> rows);

    /** Gives each of these rows some columns, in place of any that it has by their names. */
    String put(Map<At, Value> columns);

    /** The columns that a row has before anything is written in it, which only a table's header fixes. */
    default List<String> header() {
        return List.of();
    }
}
