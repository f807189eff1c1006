package io.trialgate.adapters.file.rows;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's header line and separator, chosen to give the most known column names.
 *
 * @param known how many of the names are known
 * @param titled whether there is text above it
 * @param padded whether a space follows each separator, and so is no part of a cell
 */
public record CsvHeader(char separator, int line, List<String> names, int known, boolean titled, boolean padded) {
    private static final Pattern STATED_SEPARATOR = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t]*\\R");
    private static final int MOST_TITLE_ROWS = 20;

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
                .reduce((best, other) -> other.known > best.known
                                || (other.known == best.known && other.names.size() > best.names.size())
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
        List<CsvHeader> candidates = new ArrayList<>();
        try {
            Iterator<CsvRecord> records = reader(separator)
                    .trimWhitespacesAroundQuotes(true)
                    .ofCsvRecord(table)
                    .iterator();
            while (candidates.size() <= MOST_TITLE_ROWS && records.hasNext()) {
                CsvRecord record = records.next();
                if (!isBlank(record.getFields())) {
                    List<String> names =
                            record.getFields().stream().map(String::strip).toList();
                    int count = (int) names.stream().filter(known).count();
                    candidates.add(new CsvHeader(
                            separator,
                            (int) record.getStartingLineNumber(),
                            names,
                            count,
                            !candidates.isEmpty(),
                            isPadded(record.getFields())));
                }
            }
        } catch (CsvParseException e) {
            // The error is reported, with its line, when the rows are read.
        }
        // A row as wide as a later one is not a title, and skipping it would lose cases.
        CsvHeader best = null;
        for (CsvHeader candidate : candidates) {
            if (best == null
                    || (candidate.known > best.known && (best.known == 0 || candidate.filled() > best.filled()))) {
                best = candidate;
            }
            if (best.known > 0 && best.filled() > 1) {
                break;
            }
        }
        return Optional.ofNullable(best).map(found -> found.mayBeData(candidates.get(0)) ? candidates.get(0) : found);
    }

    /** True if this may be a data row in which one cell happens to be a known name. */
    private boolean mayBeData(CsvHeader first) {
        return known == 1 && filled() > 1 && first.filled() >= filled();
    }

    private static boolean isPadded(List<String> cells) {
        return cells.size() > 1 && cells.stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    }

    private long filled() {
        return names.stream().filter(name -> !name.isEmpty()).count();
    }
}
