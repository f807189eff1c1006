package io.trialgate.adapters.file.rows;

import io.trialgate.adapters.file.workbook.Cell;
import io.trialgate.adapters.file.workbook.CellRange;
import io.trialgate.adapters.file.workbook.Sheet;
import io.trialgate.adapters.file.workbook.SheetRow;
import io.trialgate.adapters.file.workbook.Workbook;
import io.trialgate.ports.Problems;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook. A cell that cannot be trusted is reported only if its column is used. */
final class WorkbookRows extends TableRows {
    private static final Pattern GROUPED = Pattern.compile("\\d{1,3}(?:,\\d{3})+(?:\\.\\d+)?");

    private final Workbook workbook;
    private final Sheet sheet;
    private final Queue<SheetRow> readAhead;
    private final BitSet used = new BitSet();
    private final Set<String> warned = new HashSet<>();
    private List<CellRange> headerMerges = List.of();
    private @Nullable SheetRow above;
    private long characters;

    private WorkbookRows(
            Workbook workbook, Sheet sheet, Queue<SheetRow> start, Predicate<String> known, Problems problems) {
        super(0, sheet.at(0).source(), headerOf(sheet, start, known), known, problems);
        this.workbook = workbook;
        this.sheet = sheet;
        this.readAhead = start;
        for (int column = 0; column < columns().size(); column++) {
            String name = header().names().get(column);
            used.set(column, !name.isEmpty() && known.test(name));
            if (used.get(column) && sheet.hidesColumn(column)) {
                problems.warn(headerLocation(), "column " + CellRange.letters(column) + " is hidden, and is read");
            }
        }
    }

    /** {@code name} is that of the sheet, or empty. */
    static Rows open(Path file, String name, Predicate<String> known, Problems problems) {
        Workbook workbook = new Workbook(file);
        try {
            return new WorkbookRows(
                    workbook, workbook.sheet(name, known, problems), new ArrayDeque<>(), known, problems);
        } catch (RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    /** Reads the first rows into {@code start}, and finds the header among them. */
    private static TableHeader headerOf(Sheet sheet, Queue<SheetRow> start, Predicate<String> known) {
        List<TableHeader> candidates = new ArrayList<>();
        for (SheetRow row = sheet.next(); row != null; row = sheet.next()) {
            candidates.add(TableHeader.of(row.number(), row.texts(row.width()), known, !start.isEmpty()));
            start.add(row);
            if (start.size() > TableHeader.MAX_TITLE_ROWS) {
                break;
            }
        }
        return TableHeader.choose(candidates).orElseThrow(() -> noHeader(sheet.at(1)));
    }

    @Override
    @Nullable
    Line nextLine() {
        for (SheetRow row = nextRow(); row != null && !problems.isFull(); row = nextRow()) {
            if (row.number() == header().line()) {
                headerMerges = row.merges();
                checkHeader(row);
            } else if (row.number() > header().line() && belongsToTable(row) && checkMerges(row) && checkCells(row)) {
                noteSurprises(row);
                List<String> cells = textsOf(row);
                if (!CsvHeader.isBlank(cells)) {
                    characters += cells.stream().mapToInt(String::length).sum();
                    return new Line(row.number(), cells);
                }
            }
        }
        return null;
    }

    /** Where a number is wanted, the commas that a number's format added are left out. */
    private List<String> textsOf(SheetRow row) {
        List<String> texts = new ArrayList<>(row.texts(columns().size()));
        numeric.stream().forEach(column -> {
            String text = texts.get(column);
            if (row.cell(column).reading() == Cell.Reading.TEXT) {
                checkPoint(row.number(), column, text);
            } else if (GROUPED.matcher(text).matches()) {
                texts.set(column, text.replace(",", ""));
            }
        });
        return texts;
    }

    private @Nullable SheetRow nextRow() {
        return readAhead.isEmpty() ? sheet.next() : readAhead.remove();
    }

    /** A name that is an error or an uncalculated formula may stand for any field, so every column is checked. */
    private void checkHeader(SheetRow row) {
        row.cells().forEach((column, cell) -> {
            if (cell.reading() == Cell.Reading.UNUSABLE
                    && (used.get(column) || cell.text().matches("=|#.*"))) {
                problems.add(at(row.number()), sentence(row, column));
            }
        });
    }

    /** Reports a row of totals, and a note or heading that stands apart. */
    private boolean belongsToTable(SheetRow row) {
        boolean afterGap = above != null && above.cells().size() > 1 && row.number() > above.number() + 1;
        above = row;
        for (int column : row.cells().headMap(columns().size()).keySet()) {
            if (row.cell(column).reading() == Cell.Reading.TOTAL) {
                return refuse(row, sentence(row, column));
            }
        }
        if (afterGap && row.cells().size() == 1 && used.cardinality() > 1 && used.get(row.width() - 1)) {
            return refuse(
                    row,
                    "this row has one cell and follows an empty row, as a note or a heading does; delete it, or else the empty row");
        }
        return true;
    }

    private boolean checkMerges(SheetRow row) {
        for (CellRange range : headerMerges) {
            if (used.get(range.left())
                    && !row.cells()
                            .subMap(range.left(), false, range.right(), true)
                            .isEmpty()) {
                headerMerges = List.of();
                return refuse(
                        row,
                        "cells " + range + " put one name over several columns; give the table a header of one row");
            }
        }
        for (CellRange range : row.merges()) {
            int firstUsed = used.nextSetBit(range.left());
            if (firstUsed < 0 || firstUsed > range.right()) {
                continue;
            }
            if (range.top() <= header().line()) {
                return refuse(
                        row, "cells " + range + " merge the header with this row; give the table a header of one row");
            } else if (spansNames(range) && !row.cell(range.left()).text().isBlank()) {
                return refuse(
                        row,
                        "cells " + range + " are merged across columns, so their text has no one column; unmerge"
                                + " them, or delete the row if it is a heading");
            }
        }
        return true;
    }

    private boolean spansNames(CellRange range) {
        return !CsvHeader.isBlank(header().names()
                .subList(range.left() + 1, Math.min(range.right() + 1, columns().size())));
    }

    private boolean checkCells(SheetRow row) {
        for (int column = used.nextSetBit(0); column >= 0; column = used.nextSetBit(column + 1)) {
            Cell cell = row.cell(column);
            if (cell.reading() == Cell.Reading.UNUSABLE) {
                return refuse(row, sentence(row, column));
            } else if (cell.reading() == Cell.Reading.DOUBTFUL && warned.add(column + cell.remark())) {
                problems.warn(at(row.number()), sentence(row, column));
            }
        }
        return true;
    }

    /** Warns of rows and cells that a person who looks at the sheet may take differently. */
    private void noteSurprises(SheetRow row) {
        if (row.hidden() && warned.add("hidden")) {
            problems.warn(at(row.number()), "this row is hidden or filtered out; such rows are read like any other");
        }
        int last = row.width() - 1;
        if (last >= columns().size() && !row.cell(last).text().isBlank() && warned.add("outside")) {
            problems.warn(
                    at(row.number()),
                    "cell " + CellRange.name(row.number(), last) + " has no name in the header above it; such cells"
                            + " are ignored");
        }
    }

    private boolean refuse(SheetRow row, String message) {
        problems.add(at(row.number()), message);
        return false;
    }

    private static String sentence(SheetRow row, int column) {
        return "cell " + CellRange.name(row.number(), column) + " "
                + row.cell(column).remark();
    }

    /** Counts the text that was read, since a few bytes of a sheet can refer to a long shared string. */
    @Override
    long position() {
        return characters;
    }

    @Override
    public double progress() {
        return sheet.progress();
    }

    @Override
    public void close() {
        workbook.close();
    }
}
