package io.trialgate.adapters.file.workbook;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one cell's element.
 *
 * @param uncalculated whether the workbook asks to be calculated when opened, as those do that a script wrote
 */
record CellReader(SharedStrings strings, Styles styles, boolean uncalculated) {
    private static final int MAX_NUMBER_LENGTH = 400;

    /** What AutoSum writes under a column, and what Excel writes in a table's row of totals. */
    private static final Pattern TOTAL = Pattern.compile(
            "(?:(?:SUM|AVERAGE|MEDIAN|COUNTA?|MIN|MAX)\\(|SUBTOTAL\\(\\d+,)(?<column>[A-Z]+)\\d+:\\k<column>\\d+\\)"
                    + "|SUBTOTAL\\(1\\d\\d,\\w*\\[[^]]+]\\)");

    Cell read(XmlPart xml, int column) {
        String type = xml.attribute("t");
        int style = xml.number("s", 0);
        String formula = null;
        String value = null;
        RichText inline = null;
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            switch (xml.name()) {
                case "f" -> formula = xml.text();
                case "v" -> value = xml.text();
                case "is" -> inline = RichText.read(xml);
                default -> {}
            }
        }
        if (formula != null && isTotal(formula, column)) {
            return new Cell("=", Cell.Reading.TOTAL, "sums up its column, so this is a row of totals; delete the row");
        } else if (formula != null && inline == null && isPlaceholder(value, type)) {
            return Cell.unusable(
                    "=",
                    "is a formula whose result was not saved; recalculate and save the workbook in a spreadsheet"
                            + " program, or write the value in its place");
        }
        Cell cell =
                inline != null ? inline.cell() : value == null || value.isEmpty() ? Cell.EMPTY : of(type, value, style);
        return !cell.text().isEmpty() && styles.isStruck(style) ? cell.struckThrough() : cell;
    }

    private static boolean isTotal(String formula, int column) {
        Matcher total = TOTAL.matcher(formula);
        return total.matches()
                && (total.group("column") == null || total.group("column").equals(CellRange.letters(column)));
    }

    /** For a result that it cannot calculate, openpyxl writes nothing and XlsxWriter writes 0. */
    private boolean isPlaceholder(@Nullable String value, String type) {
        return value == null || (value.isEmpty() && !type.equals("str")) || (uncalculated && value.matches("0?"));
    }

    private Cell of(String type, String value, int style) {
        return switch (type) {
            case "s" -> strings.get(Integer.parseInt(value.strip())).cell();
            case "str", "inlineStr" -> Cell.ofText(RichText.unescape(value));
            case "b" -> Cell.of(truth(value.strip()));
            case "d" -> Cell.of(value.replaceFirst("T00:00:00(\\.0+)?Z?$", "").replace('T', ' '));
            case "e" ->
                Cell.unusable(
                        value, "holds the error " + value.replaceAll("[^#A-Z0-9/!?_]", "") + "; correct or clear it");
            case "", "n" -> styles.format(style).read(number(value.strip()));
            default -> throw new IllegalArgumentException("a cell has an unknown type");
        };
    }

    private static String truth(String value) {
        return switch (value) {
            case "1", "true" -> "TRUE";
            case "0", "false" -> "FALSE";
            default -> throw new IllegalArgumentException("a cell is neither true nor false");
        };
    }

    private static BigDecimal number(String value) {
        checkArgument(value.length() <= MAX_NUMBER_LENGTH, "a number is too long");
        BigDecimal number = new BigDecimal(value);
        checkArgument(Math.abs((long) number.scale()) <= MAX_NUMBER_LENGTH, "a number is out of range");
        return number;
    }
}
