package io.trialgate.adapters.file.rows;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a table under its header, whether its cells come from CSV or from a workbook. */
public abstract class TableRows extends ParsedRows {
    private static final Pattern TOTAL = Pattern.compile("(?:(?i:(?:grand |sub)?totals?)|Sum|Average|Mean):?");
    private static final Pattern FIGURE = Pattern.compile("\\PL*\\d\\PL*+");
    private static final int MAX_FIGURE_LENGTH = 40;
    private static final Pattern POINT_BEFORE_THREE_DIGITS = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");

    final Problems problems;

    /** The columns that are read as numbers. */
    final BitSet numeric = new BitSet();

    private final TableHeader header;
    private final String source;
    private final List<String> columns;
    private final Predicate<String> known;
    private @Nullable Line previous;

    /** The cells of a row that is under the header and not blank. */
    record Line(int number, List<String> cells) {}

    TableRows(long size, String source, TableHeader header, Predicate<String> known, Problems problems) {
        super(size);
        this.source = source;
        this.header = header;
        this.known = known;
        this.problems = problems;
        if (header.titled()) {
            problems.warn(headerLocation(), "this line is read as the header, and the lines above it are ignored");
        }
        this.columns = columnsOf(header, known, headerLocation());
    }

    /** The next line, or null at the end. */
    abstract @Nullable Line nextLine();

    public final TableHeader header() {
        return header;
    }

    public final Location headerLocation() {
        return at(header.line());
    }

    /** The unique name of each column. */
    public final List<String> columns() {
        return columns;
    }

    /** Says, before any row is read, that this column will be read as numbers. */
    public final void expectNumbers(String column) {
        numeric.set(columns.indexOf(column));
    }

    /** For a cell that may follow any country's custom: reports a number such as 1.200, which has two readings. */
    final void checkPoint(int line, int column, String cell) {
        String text = cell.strip();
        if (POINT_BEFORE_THREE_DIGITS.matcher(text).matches()) {
            problems.add(
                    at(line),
                    columns.get(column) + ": the point in " + Words.quote(text)
                            + " may mark thousands or decimals; write " + text.replace(".", "") + " or " + text + "0");
        }
    }

    final Location at(int line) {
        return new Location(source, line);
    }

    static InvalidInputException noHeader(Location location) {
        return new InvalidInputException(location, "there is no header that names the columns");
    }

    @Override
    final @Nullable Row read() {
        for (Line line = nextLine(); line != null; line = nextLine()) {
            if (header.known() > 1
                    && Iterables.elementsEqual(Lists.transform(line.cells, String::strip), header.names())) {
                problems.warn(at(line.number), "this line repeats the header, and is ignored");
            } else if (previous == null && continuesHeader(line.cells)) {
                problems.add(
                        at(line.number),
                        "this looks like a second row of the header; give the table a header of one row");
            } else {
                previous = line;
                return new Row(toObject(line.cells), at(line.number), true, null);
            }
        }
        if (previous != null && isTotal(previous.cells)) {
            problems.add(
                    at(previous.number),
                    "this last row looks like a row of totals; delete it, or move it up if it is a row like the others");
        }
        return null;
    }

    /** True if the row has a blank cell under the first name, and holds nothing but names of columns. */
    private boolean continuesHeader(List<String> cells) {
        int first = Iterables.indexOf(header.names(), name -> !name.isEmpty());
        return first < cells.size()
                && cells.get(first).isBlank()
                && filled(cells).stream().allMatch(known);
    }

    /** True for a word such as Total, with nothing but figures after it. */
    private static boolean isTotal(List<String> cells) {
        List<String> filled = filled(cells);
        return filled.size() > 1
                && TOTAL.matcher(filled.get(0)).matches()
                && filled.stream()
                        .skip(1)
                        .allMatch(cell -> cell.length() < MAX_FIGURE_LENGTH
                                && FIGURE.matcher(cell).matches());
    }

    private static List<String> filled(List<String> cells) {
        return cells.stream().map(String::strip).filter(cell -> !cell.isEmpty()).toList();
    }

    private Value toObject(List<String> cells) {
        Value.Builder row = Value.object();
        for (int i = 0; i < Math.min(cells.size(), columns.size()); i++) {
            // A line break within a cell is the same whichever system saved the file.
            row.put(columns.get(i), cells.get(i).replace("\r\n", "\n"));
        }
        return row.build();
    }

    private static List<String> columnsOf(TableHeader header, Predicate<String> known, Location location) {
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
}
