package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Comparator.comparingInt;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/** Gives each row of a merged range the range's value, as a person who reads the sheet does. Rows must come in order. */
final class MergedCells {
    private static final int MAX_COUNT = 500_000;

    private final Queue<CellRange> waiting = new PriorityQueue<>(comparingInt(CellRange::top));
    private final NavigableMap<Integer, Merge> byFirstColumn = new TreeMap<>();

    private record Merge(CellRange range, Cell value) {}

    /** Reads a whole sheet, since its ranges are listed after its cells. */
    MergedCells(XmlPart sheet) {
        while (sheet.next()) {
            if (sheet.is("mergeCell")) {
                checkArgument(waiting.size() < MAX_COUNT, "it has more than the limit of 500,000 merged ranges");
                waiting.add(CellRange.parse(sheet.attribute("ref")));
            }
        }
    }

    /** Changes the row's cells, and returns the ranges that cross it. A row that shows nothing of its own is emptied. */
    List<CellRange> apply(int row, NavigableMap<Integer, Cell> cells) {
        byFirstColumn.values().removeIf(merge -> merge.range.bottom() < row);
        while (!waiting.isEmpty() && waiting.element().top() <= row) {
            CellRange range = waiting.remove();
            if (range.bottom() >= row) {
                Map.Entry<Integer, Merge> near = byFirstColumn.floorEntry(range.right());
                checkArgument(near == null || near.getValue().range.right() < range.left(), "merged cells overlap");
                Cell value = range.top() == row ? cells.getOrDefault(range.left(), Cell.EMPTY) : Cell.EMPTY;
                byFirstColumn.put(range.left(), new Merge(range, value));
            }
        }
        // The covered cells may still hold what they had before the merge.
        byFirstColumn.forEach((left, merge) -> cells.subMap(left, merge.range.top() < row, merge.range.right(), true)
                .clear());
        if (cells.values().stream().allMatch(cell -> cell.text().isBlank())) {
            cells.clear();
            return List.of();
        }
        byFirstColumn.forEach((left, merge) -> {
            if (!merge.value.equals(Cell.EMPTY)) {
                cells.put(left, merge.value);
            }
        });
        return byFirstColumn.values().stream().map(Merge::range).toList();
    }
}
