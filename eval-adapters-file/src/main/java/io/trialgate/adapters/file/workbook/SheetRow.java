package io.trialgate.adapters.file.workbook;

import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;

/**
 * A row that holds something.
 *
 * @param cells those that are not empty, by column
 * @param merges the merged ranges that cross the row, whose value is in their first column
 */
public record SheetRow(int number, boolean hidden, NavigableMap<Integer, Cell> cells, List<CellRange> merges) {
    public Cell cell(int column) {
        return cells.getOrDefault(column, Cell.EMPTY);
    }

    public int width() {
        return cells.lastKey() + 1;
    }

    /** The text of the first so many columns. */
    public List<String> texts(int columns) {
        return IntStream.range(0, columns).mapToObj(i -> cell(i).text()).toList();
    }
}
