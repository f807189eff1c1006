package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Location;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a worksheet. */
public final class Sheet {
    private static final int MAX_ROW_LENGTH = 8_000_000;

    private final String source;
    private final XmlPart xml;
    private final CellReader reader;
    private final MergedCells merged;
    private final BitSet hiddenColumns = new BitSet();
    private int row;

    Sheet(String source, XmlPart xml, CellReader reader, MergedCells merged) {
        this.source = source;
        this.xml = xml;
        this.reader = reader;
        this.merged = merged;
    }

    /** A row's place, which is written as {@code cases.xlsx#Refunds:7}. */
    public Location at(int row) {
        return new Location(source, row);
    }

    /** The next row that holds something, or null at the end. */
    public @Nullable SheetRow next() {
        try {
            while (xml.next()) {
                if (xml.is("col") && xml.flag("hidden", false)) {
                    hideColumns(xml.number("min", 1), xml.number("max", 1));
                } else if (xml.is("row")) {
                    SheetRow read = readRow();
                    if (!read.cells().isEmpty()) {
                        return read;
                    }
                }
            }
            return null;
        } catch (IllegalArgumentException e) {
            throw Workbook.unreadable(at(row), e);
        }
    }

    /** Valid after the first row. */
    public boolean hidesColumn(int column) {
        return hiddenColumns.get(column);
    }

    /** The share that has been read, from 0 to 1. */
    public double progress() {
        return xml.progress();
    }

    private void hideColumns(int first, int last) {
        checkArgument(first >= 1 && first <= last, "a range of columns is reversed");
        hiddenColumns.set(Math.min(first - 1, CellRange.MAX_COLUMNS), Math.min(last, CellRange.MAX_COLUMNS));
    }

    private SheetRow readRow() {
        int number = xml.number("r", row + 1);
        checkArgument(number > row, "its rows are out of order");
        row = number;
        boolean hidden = xml.flag("hidden", false);
        NavigableMap<Integer, Cell> cells = new TreeMap<>();
        int column = -1;
        int length = 0;
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            if (xml.is("c")) {
                String name = xml.attribute("r");
                column = name.isEmpty() ? column + 1 : CellRange.columnOf(name);
                checkArgument(column < CellRange.MAX_COLUMNS, "a cell is outside the sheet");
                Cell cell = reader.read(xml, column);
                length += cell.text().length();
                checkArgument(length <= MAX_ROW_LENGTH, "this row is longer than the limit of 8 million characters");
                checkArgument(cell.text().isEmpty() || cells.put(column, cell) == null, "a cell is written twice");
            }
        }
        List<CellRange> merges = merged.apply(row, cells);
        return new SheetRow(row, hidden, cells, merges);
    }
}
