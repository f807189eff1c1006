package io.trialgate.adapters.file.rows;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.text.TextReader;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV or TSV file. */
public final class CsvRows extends TableRows {
    private static final int HEADER_WITHIN = 256 << 10;
    private static final int MAX_ROW_LENGTH = Row.MAX_SIZE / 2;

    private final TextFile file;
    private final CsvHeader header;
    private final TextReader text;
    private final Iterator<CsvRecord> records;
    private @Nullable CsvRecord last;
    private @Nullable CsvRecord mayBeShifted;
    private boolean anyUnpadded;

    private CsvRows(TextFile file, CsvHeader header, Predicate<String> known, Problems problems) {
        super(file.size(), file.at(0).source(), header.row(), known, problems);
        this.file = file;
        this.header = header;
        this.text = file.text();
        this.records = CsvHeader.reader(header.separator())
                .maxBufferSize(MAX_ROW_LENGTH)
                .skipEmptyLines(false)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(header.padded())
                .ofCsvRecord(text)
                .iterator();
    }

    static CsvRows open(TextFile file, char usualSeparator, Predicate<String> known, Problems problems) {
        CsvHeader header;
        try (TextReader start = file.text()) {
            header = CsvHeader.find(start.take(HEADER_WITHIN), usualSeparator, known)
                    .orElseThrow(() -> noHeader(file.at(1)));
        }
        return new CsvRows(file, header, known, problems);
    }

    public CsvHeader csvHeader() {
        return header;
    }

    @Override
    @Nullable
    Line nextLine() {
        int columns = columns().size();
        for (CsvRecord record = nextRecord(); record != null; record = nextRecord()) {
            List<String> cells = record.getFields();
            int line = (int) record.getStartingLineNumber();
            if (line <= header().line() || CsvHeader.isBlank(cells)) {
                continue;
            }
            if (cells.size() > columns && !CsvHeader.isBlank(cells.subList(columns, cells.size()))) {
                refuseWidth(record);
            } else if (cells.size() == 1 && columns > 2) {
                problems.add(
                        at(line),
                        "this line has no separator, but the header names " + Words.count(columns, "column")
                                + "; remove it, or put a cell that holds a line break in double quotes");
            } else {
                checkShift(record, columns);
                // Spreadsheets write semicolons where the comma is the decimal mark.
                if (header.separator() == ';') {
                    numeric.stream().filter(i -> i < cells.size()).forEach(i -> checkPoint(line, i, cells.get(i)));
                }
                return new Line(line, header.padded() ? withoutPadding(cells) : cells);
            }
        }
        return null;
    }

    /** An unquoted separator pushes an empty last cell past the header. That looks like a row's padding, unless other rows have none. */
    private void checkShift(CsvRecord record, int columns) {
        anyUnpadded |= record.getFieldCount() == columns
                && record.getField(columns - 1).isBlank();
        if (mayBeShifted == null
                && record.getFieldCount() > columns
                && !record.getField(columns - 1).isBlank()) {
            mayBeShifted = record;
        }
        if (anyUnpadded && mayBeShifted != null) {
            refuseWidth(mayBeShifted);
            mayBeShifted = null;
        }
    }

    private void refuseWidth(CsvRecord record) {
        problems.add(
                at((int) record.getStartingLineNumber()),
                "this row has " + record.getFieldCount() + " cells, but the header names "
                        + Words.count(columns().size(), "column") + "; put a cell that holds "
                        + Words.quote(String.valueOf(header.separator())) + " in double quotes");
    }

    private static List<String> withoutPadding(List<String> cells) {
        return IntStream.range(0, cells.size())
                .mapToObj(i ->
                        i > 0 && cells.get(i).startsWith(" ") ? cells.get(i).substring(1) : cells.get(i))
                .toList();
    }

    private @Nullable CsvRecord nextRecord() {
        text.allow(MAX_ROW_LENGTH, this::tooLong);
        try {
            last = !problems.isFull() && records.hasNext() ? records.next() : null;
            return last;
        } catch (CsvParseException e) {
            Throwable cause = Throwables.getRootCause(e);
            Throwables.throwIfInstanceOf(cause, InvalidInputException.class);
            Throwables.throwIfInstanceOf(cause, OutOfMemoryError.class);
            String reason = String.valueOf(cause.getMessage());
            if (reason.contains("buffer size")) {
                throw tooLong();
            }
            throw new InvalidInputException(
                    file.at(nextLineNumber()),
                    reason.contains("quote")
                            ? "a quote in this row is not closed, or text follows it; put the whole cell in double quotes, and double those within it"
                            : "this row cannot be read: " + reason);
        }
    }

    private InvalidInputException tooLong() {
        return new InvalidInputException(
                file.at(nextLineNumber()),
                "this row is longer than the limit of 8 million characters; is a quote not closed?");
    }

    private int nextLineNumber() {
        return last == null
                ? 1
                : (int) (last.getStartingLineNumber()
                        + (String.join(",", last.getFields()) + ",").lines().count());
    }

    @Override
    long position() {
        return text.position();
    }

    @Override
    public void close() {
        text.close();
    }
}
