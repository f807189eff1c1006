package io.trialgate.adapters.file.rows;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The row that names a table's columns.
 *
 * @param known how many of the names are known
 * @param titled whether there is text above it
 */
public record TableHeader(int line, List<String> names, int known, boolean titled) {
    static final int MAX_TITLE_ROWS = 20;

    static TableHeader of(int line, List<String> cells, Predicate<String> known, boolean titled) {
        List<String> names = cells.stream().map(String::strip).toList();
        return new TableHeader(line, names, (int) names.stream().filter(known).count(), titled);
    }

    /** Chooses among the first rows that hold text; empty if there are none. */
    static Optional<TableHeader> choose(List<TableHeader> candidates) {
        // A row as wide as a later one is not a title, and skipping it would lose cases.
        TableHeader best = null;
        for (TableHeader candidate : candidates) {
            boolean settled = best != null && best.known > 0 && best.filled() > 1;
            if (best == null
                    || (candidate.known > best.known && (best.known == 0 || candidate.filled() > best.filled()))) {
                best = candidate;
            }
            // One more row is checked, in case this one only holds the headings of groups of columns.
            if (settled) {
                break;
            }
        }
        return Optional.ofNullable(best).map(found -> found.mayBeData(candidates.get(0)) ? candidates.get(0) : found);
    }

    /** True if this may be a data row in which one cell happens to be a known name. */
    private boolean mayBeData(TableHeader first) {
        return known == 1 && filled() > 1 && first.filled() >= filled();
    }

    private long filled() {
        return names.stream().filter(name -> !name.isEmpty()).count();
    }
}
