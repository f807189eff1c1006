package io.trialgate.adapters.file.rows;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.text.TextReader;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a table, under its header. */
public final class CsvRows extends ParsedRows {
    private static final int HEADER_WITHIN = 256 << 10;
    private static final int LONGEST_ROW = Row.LARGEST / 2;

    private final TextFile file;
    private final String source;
    private final CsvHeader header;
    private final List<String> columns;
    private final Problems problems;
    private final TextReader text;
    private final Iterator<CsvRecord> records;
    private @Nullable CsvRecord last;

    private CsvRows(TextFile file, CsvHeader header, List<String> columns, Problems problems) {
        super(file.size());
        this.file = file;
        this.source = file.at(0).source();
        this.header = header;
        this.columns = columns;
        this.problems = problems;
        this.text = file.text();
        this.records = CsvHeader.reader(header.separator())
                .maxBufferSize(LONGEST_ROW)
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
                    .orElseThrow(
                            () -> new InvalidInputException(file.at(1), "there is no header that names the columns"));
        }
        if (header.titled()) {
            problems.warn(
                    file.at(header.line()), "this line is read as the header, and the lines above it are ignored");
        }
        return new CsvRows(file, header, columnsOf(header, known, file.at(header.line())), problems);
    }

    public CsvHeader header() {
        return header;
    }

    public Location headerLocation() {
        return file.at(header.line());
    }

    /** The unique name of each column. */
    public List<String> columns() {
        return columns;
    }

    private static List<String> columnsOf(CsvHeader header, Predicate<String> known, Location location) {
        List<String> names = new ArrayList<>(header.names());
        while (names.get(names.size() - 1).isEmpty()) {
            names.remove(names.size() - 1);
        }
        Set<String> columns = new LinkedHashSet<>();
        for (String name : names) {
            if (columns.contains(name) && known.test(name)) {
                throw new InvalidInputException(
                        location, "two columns are named " + Words.quote(name) + "; rename one");
            }
            String column = name;
            while (column.isEmpty() || !columns.add(column)) {
                column = (column + " (column " + (columns.size() + 1) + ")").strip();
            }
        }
        return List.copyOf(columns);
    }

    @Override
    @Nullable
    Row read() {
        for (CsvRecord record = nextRecord(); record != null; record = nextRecord()) {
            List<String> cells = record.getFields();
            Location location = new Location(source, (int) record.getStartingLineNumber());
            if (location.line() <= header.line() || CsvHeader.isBlank(cells)) {
                continue;
            }
            if (cells.size() > columns.size() && !CsvHeader.isBlank(cells.subList(columns.size(), cells.size()))) {
                problems.add(
                        location,
                        "this row has " + cells.size() + " cells, but the header names "
                                + Words.count(columns.size(), "column") + "; put a cell that holds "
                                + Words.quote(String.valueOf(header.separator())) + " in double quotes");
            } else if (cells.size() == 1 && columns.size() > 2) {
                problems.add(
                        location,
                        "this line has no separator, but the header names " + Words.count(columns.size(), "column")
                                + "; remove it, or put a cell that holds a line break in double quotes");
            } else if (header.known() > 1 && cells.equals(header.names())) {
                problems.warn(location, "this line repeats the header, and is ignored");
            } else {
                return new Row(toObject(cells), location, true, null);
            }
        }
        return null;
    }

    private Value toObject(List<String> cells) {
        Value.Builder row = Value.object();
        for (int i = 0; i < Math.min(cells.size(), columns.size()); i++) {
            // A line break within a cell is the same whichever system saved the file.
            String cell = cells.get(i).replace("\r\n", "\n");
            row.put(columns.get(i), header.padded() && i > 0 && cell.startsWith(" ") ? cell.substring(1) : cell);
        }
        return row.build();
    }

    private @Nullable CsvRecord nextRecord() {
        text.allow(LONGEST_ROW, this::tooLong);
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
                    file.at(nextLine()),
                    reason.contains("quote")
                            ? "a quote in this row is not closed, or text follows it; put the whole cell in double quotes, and double those within it"
                            : "this row cannot be read: " + reason);
        }
    }

    private InvalidInputException tooLong() {
        return new InvalidInputException(
                file.at(nextLine()),
                "this row is longer than the limit of 8 million characters; is a quote not closed?");
    }

    private int nextLine() {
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
