package io.trialgate.domain.health;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Locale;

/**
 * Figures about an eval, which hold no text of its cases.
 *
 * @param name its key in JSON, such as {@code coverage_by_tag}; with spaces, its heading
 * @param columns spelt like the name; one that ends in {@code rate} or {@code share} holds shares from 0 to 1
 * @param rows a text, a number or a missing value for each column
 */
public record FigureTable(String name, List<String> columns, List<List<Value>> rows) {
    public FigureTable {
        columns = List.copyOf(columns);
        rows = rows.stream().map(List::copyOf).toList();
    }

    public String heading() {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1).replace('_', ' ');
    }

    public String heading(int column) {
        return columns.get(column).replace('_', ' ');
    }

    public boolean isNumeric(int column) {
        return rows.stream().anyMatch(row -> row.get(column).isNumber());
    }

    /** A cell as a person reads it. */
    public String text(int row, int column) {
        Value cell = rows.get(row).get(column);
        if (!cell.isNumber()) {
            return cell.isAbsent() ? "" : cell.text();
        }
        return columns.get(column).matches(".*(rate|share)")
                ? String.format(Locale.ROOT, "%.1f%%", 100 * cell.number().doubleValue())
                : Words.number(cell.number().longValue());
    }
}
