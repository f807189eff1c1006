package io.trialgate.adapters.file.rows;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's header line and separator, chosen to give the most known column names.
 *
 * @param padded whether a space follows each separator, and so is no part of a cell
 */
public record CsvHeader(char separator, TableHeader row, boolean padded) {
    private static final Pattern STATED_SEPARATOR = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*\\R");

    /** Finds the header in the start of a file; empty if that holds no row. */
    static Optional<CsvHeader> find(String start, char usual, Predicate<String> known) {
        Matcher stated = STATED_SEPARATOR.matcher(start);
        boolean isStated = stated.lookingAt();
        String separators = isStated ? stated.group(1) : usual + ",;\t|";
        String table = isStated ? "\n" + start.substring(stated.end()) : start;
        return separators
                .chars()
                .distinct()
                .mapToObj(separator -> findWith((char) separator, table, known))
                .flatMap(Optional::stream)
                .reduce((best, other) -> other.row.known() > best.row.known()
                                || (other.row.known() == best.row.known()
                                        && other.row.names().size()
                                                > best.row.names().size())
                        ? other
                        : best);
    }

    static CsvReader.CsvReaderBuilder reader(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    static boolean isBlank(List<String> cells) {
        return cells.stream().allMatch(String::isBlank);
    }

    private static Optional<CsvHeader> findWith(char separator, String table, Predicate<String> known) {
        List<TableHeader> candidates = new ArrayList<>();
        Set<Integer> paddedLines = new HashSet<>();
        try {
            Iterator<CsvRecord> records = reader(separator)
                    .trimWhitespacesAroundQuotes(true)
                    .ofCsvRecord(table)
                    .iterator();
            while (candidates.size() <= TableHeader.MAX_TITLE_ROWS && records.hasNext()) {
                CsvRecord record = records.next();
                if (!isBlank(record.getFields())) {
                    int line = (int) record.getStartingLineNumber();
                    candidates.add(TableHeader.of(line, record.getFields(), known, !candidates.isEmpty()));
                    if (isPadded(record.getFields())) {
                        paddedLines.add(line);
                    }
                }
            }
        } catch (CsvParseException e) {
            // The error is reported, with its line, when the rows are read.
        }
        return TableHeader.choose(candidates)
                .map(row -> new CsvHeader(separator, row, paddedLines.contains(row.line())));
    }

    private static boolean isPadded(List<String> cells) {
        return cells.size() > 1 && cells.stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    }
}
