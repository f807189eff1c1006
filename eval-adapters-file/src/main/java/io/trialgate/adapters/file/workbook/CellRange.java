package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;

/** A rectangle of cells. Rows count from 1, as a spreadsheet shows them, and columns from 0. */
public record CellRange(int top, int left, int bottom, int right) {
    static final int MAX_COLUMNS = 16_384;
    private static final int LETTERS = 26;

    /** The name of one cell, such as {@code B7}. */
    public static String name(int row, int column) {
        return letters(column) + row;
    }

    public static String letters(int column) {
        return (column < LETTERS ? "" : letters(column / LETTERS - 1)) + (char) ('A' + column % LETTERS);
    }

    /** Reads {@code B7} or {@code B7:C9}. */
    static CellRange parse(String reference) {
        int colon = reference.indexOf(':');
        String first = colon < 0 ? reference : reference.substring(0, colon);
        String last = reference.substring(colon + 1);
        CellRange range = new CellRange(rowOf(first), columnOf(first), rowOf(last), columnOf(last));
        checkArgument(range.top <= range.bottom && range.left <= range.right, "a range of cells is reversed");
        return range;
    }

    static int columnOf(String cell) {
        int number = 0;
        for (int i = 0; i < cell.length() && cell.charAt(i) >= 'A' && number <= MAX_COLUMNS; i++) {
            number = number * LETTERS + Character.toUpperCase(cell.charAt(i)) - 'A' + 1;
        }
        checkArgument(number > 0 && number <= MAX_COLUMNS, "a cell is outside the sheet");
        return number - 1;
    }

    private static int rowOf(String cell) {
        return Integer.parseInt(cell.replaceFirst("^[A-Za-z]+", ""));
    }

    @Override
    public String toString() {
        return name(top, left) + ":" + name(bottom, right);
    }
}
