package io.trialgate.runtime.internal.review;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.io.GeneratedFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a review sheet's rows as a workbook. Every cell is text and is formatted as text, so none becomes a formula. */
final class ReviewWorkbook {
    private static final int MAX_CELL_LENGTH = 32_000; // Excel holds 32,767 characters.
    private static final int LABEL = SheetWriter.HEADER.indexOf("label");
    private static final int CHOICES = SheetWriter.HEADER.indexOf("choices");

    /** A workbook writes a character as {@code _x000D_}, so text that looks like that must itself be escaped. */
    private static final Pattern LIKE_AN_ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    private final Workbook workbook;
    private final Worksheet sheet;
    private final Set<String> choices = new LinkedHashSet<>();
    private int rows;

    ReviewWorkbook(OutputStream out, int items) {
        if (items >= Worksheet.MAX_ROWS) {
            throw new InvalidInputException(
                    "a workbook cannot hold " + Words.count(items, "trial") + "; write CSV, or choose fewer");
        }
        workbook = new Workbook(out, "Trialgate", null);
        sheet = workbook.newWorksheet(GeneratedFiles.REVIEW_SHEET);
        sheet.freezePane(LABEL + 1, 1);
        for (int column = 0; column < SheetWriter.HEADER.size(); column++) {
            sheet.width(column, widthOf(SheetWriter.HEADER.get(column)));
        }
    }

    /** The first row is the header. */
    void add(List<String> cells) {
        for (int column = 0; column < cells.size(); column++) {
            if (!cells.get(column).isEmpty()) {
                sheet.inlineString(rows, column, fitted(cells.get(column)));
            }
        }
        var style = sheet.range(rows, 0, rows, cells.size() - 1).style().format("@");
        if (rows == 0) {
            style.bold().set();
        } else {
            style.wrapText(true).verticalAlignment("top").set();
            Splitter.on(SheetWriter.BETWEEN_CHOICES).split(cells.get(CHOICES)).forEach(choices::add);
        }
        rows++;
        try {
            sheet.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void finish() throws IOException {
        if (rows > 1) {
            sheet.range(1, LABEL, rows - 1, LABEL)
                    .validateWithListByFormula('"' + String.join(",", choices) + '"')
                    .allowBlank(true);
        }
        workbook.finish();
    }

    private static int widthOf(String column) {
        return switch (column) {
            case "item", "label", "choices" -> 12;
            case "input", "output" -> 60;
            default -> 30;
        };
    }

    private static String fitted(String text) {
        String cell = SafeText.lines(text);
        if (cell.length() > MAX_CELL_LENGTH) {
            int end = Character.isLowSurrogate(cell.charAt(MAX_CELL_LENGTH)) ? MAX_CELL_LENGTH - 1 : MAX_CELL_LENGTH;
            cell = cell.substring(0, end) + "… [cut: "
                    + Words.count(cell.codePointCount(end, cell.length()), "more character") + "]";
        }
        return LIKE_AN_ESCAPE.matcher(cell).replaceAll("_x005F_");
    }
}
