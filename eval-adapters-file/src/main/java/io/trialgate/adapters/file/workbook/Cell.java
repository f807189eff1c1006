package io.trialgate.adapters.file.workbook;

/**
 * What a cell holds. A remark ends a sentence that begins with the cell's name, and matters only if the cell is used.
 *
 * @param remark empty unless the cell is doubtful or unusable
 */
public record Cell(String text, Reading reading, String remark) {
    public static final Cell EMPTY = of("");

    /** How far the text can be trusted to be what the author meant. */
    public enum Reading {
        /** Entered as text, so digits in it may follow any country's custom. */
        TEXT,
        CERTAIN,
        DOUBTFUL,
        UNUSABLE,
        /** A formula over its own column, which makes its row a row of totals. */
        TOTAL
    }

    static Cell of(String text) {
        return new Cell(text, Reading.CERTAIN, "");
    }

    static Cell ofText(String text) {
        return new Cell(text, Reading.TEXT, "");
    }

    static Cell doubtful(String text, String remark) {
        return new Cell(text, Reading.DOUBTFUL, remark);
    }

    static Cell unusable(String text, String remark) {
        return new Cell(text, Reading.UNUSABLE, remark);
    }

    Cell struckThrough() {
        return text.isBlank()
                ? this
                : unusable(text, "has text that is struck through; delete that text or its row, or remove the line");
    }
}
