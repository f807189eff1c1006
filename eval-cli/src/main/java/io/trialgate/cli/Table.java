package io.trialgate.cli;

import io.trialgate.domain.value.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lines up columns. A heading that starts with {@code >} is right-aligned, and a column with no cells is left out. */
final class Table {
    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();

    Table(String... headings) {
        this.headings = List.of(headings);
    }

    void add(String... cells) {
        rows.add(Stream.of(cells).map(SafeText::line).toList());
    }

    List<String> lines() {
        List<List<String>> all = new ArrayList<>(rows);
        all.add(0, headings.stream().map(heading -> heading.replace(">", "")).toList());
        List<StringBuilder> lines =
                all.stream().map(unused -> new StringBuilder()).toList();
        for (int i = 0; i < headings.size(); i++) {
            int column = i;
            if (rows.stream().allMatch(row -> row.get(column).isEmpty())) {
                continue;
            }
            int widest =
                    all.stream().mapToInt(row -> width(row.get(column))).max().orElse(0);
            for (int row = 0; row < all.size(); row++) {
                String cell = all.get(row).get(column);
                String padding = " ".repeat(widest - width(cell));
                lines.get(row)
                        .append(headings.get(column).startsWith(">") ? padding + cell : cell + padding)
                        .append("   ");
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).toList();
    }

    /** East Asian characters and emoji take two columns. */
    static int width(String text) {
        return text.codePoints()
                .map(c -> (c >= 0x2e80 && c <= 0xd7a3) || (c >= 0xff01 && c <= 0xff60) || c >= 0x1f300 ? 2 : 1)
                .sum();
    }
}
