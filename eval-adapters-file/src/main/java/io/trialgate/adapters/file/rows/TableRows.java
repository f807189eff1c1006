package io.trialgate.adapters.file.rows;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a table under its header, whether its cells come from CSV or from a workbook. */
public abstract class TableRows extends ParsedRows {
    final Problems problems;

    private final TableHeader header;
    private final String source;
    private final List<String> columns;

    /** The cells of a row that is under the header and not blank. */
    record Line(int number, List<String> cells) {}

    TableRows(long size, String source, TableHeader header, Predicate<String> known, Problems problems) {
        super(size);
        this.source = source;
        this.header = header;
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
            } else {
                return new Row(toObject(line.cells), at(line.number), true, null);
            }
        }
        return null;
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
