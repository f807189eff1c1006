package io.trialgate.adapters.file.edit;

import static java.util.stream.Collectors.joining;

import io.trialgate.adapters.file.rows.CsvHeader;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Edits CSV and TSV. A column is added only if a value needs it, and then every whole row gets a cell for it. */
public final class TableEditor implements RowEditor {
    private final TextEdits edits;
    private final String text;
    private final CsvHeader header;
    private final List<String> columns;
    private final String separator;

    /** A CSV record: its line number, the offset of each cell, and the offset of its line break. */
    private record Line(int number, List<Integer> cells, int end) {
        int start() {
            return cells.get(0);
        }

        int endOf(int cell) {
            return cell + 1 < cells.size() ? cells.get(cell + 1) - 1 : end;
        }
    }

    public TableEditor(String text, CsvHeader header, List<String> columns) {
        this.edits = new TextEdits(text);
        this.text = text;
        this.header = header;
        this.columns = new ArrayList<>(columns);
        this.separator = String.valueOf(header.separator());
    }

    @Override
    public List<String> header() {
        return List.copyOf(columns);
    }

    @Override
    public String append(List<Value> rows) {
        change(rows, Map.of());
        for (Value row : rows) {
            edits.appendLine(IntStream.range(0, columns.size())
                    .mapToObj(i -> cell(i, row.get(columns.get(i))))
                    .collect(joining(separator)));
        }
        return edits.apply();
    }

    @Override
    public String remove(List<At> rows) {
        Set<Integer> numbers = rows.stream().map(At::line).collect(Collectors.toSet());
        forEachLine(line -> {
            if (numbers.contains(line.number())) {
                edits.replace(line.start(), edits.nextLine(line.end()), "");
            }
        });
        return edits.applyKeepingEnd();
    }

    @Override
    public String put(Map<At, Value> changed) {
        Map<Integer, Value> byLine = new HashMap<>();
        changed.forEach((at, cells) -> byLine.put(at.line(), cells));
        change(changed.values(), byLine);
        return edits.apply();
    }

    /** Adds the columns that these rows need, and writes the cells that are given by line number. */
    private void change(Collection<Value> rows, Map<Integer, Value> byLine) {
        Value.Builder added = Value.object();
        rows.stream()
                .flatMap(row -> row.fields().keySet().stream())
                .filter(name -> !columns.contains(name))
                .forEach(name -> added.put(name, name));
        Value names = added.build();
        columns.addAll(names.fields().keySet());
        int width = names.fields().isEmpty() ? 0 : columns.size();
        forEachLine(line -> {
            if (line.number() == header.row().line() || repeatsHeader(line)) {
                write(line, names, width);
            } else if (!text.substring(line.start(), line.end()).isBlank()) {
                // A row that stops short has no output, and empty cells would give it an empty one.
                boolean whole = line.cells().size() >= header.row().names().size();
                write(line, byLine.getOrDefault(line.number(), Value.MISSING), whole ? width : 0);
            }
        });
    }

    private boolean repeatsHeader(Line line) {
        return header.row().known() > 1
                && line.cells().size() == header.row().names().size()
                && IntStream.range(0, line.cells().size())
                        .allMatch(i -> header.row()
                                .names()
                                .get(i)
                                .equals(text.substring(line.cells().get(i), line.endOf(i))
                                        .replace("\"", "")
                                        .strip()));
    }

    private void write(Line line, Value cells, int leastWidth) {
        int width = cells.fields().keySet().stream()
                .mapToInt(name -> columns.indexOf(name) + 1)
                .reduce(leastWidth, Math::max);
        for (int i = 0; i < width; i++) {
            Value value = cells.get(columns.get(i));
            if (i >= line.cells().size()) {
                edits.insert(line.end(), separator + cell(i, value));
            } else if (!value.isMissing()) {
                edits.replace(line.cells().get(i), line.endOf(i), cell(i, value));
            }
        }
    }

    private String cell(int column, Value value) {
        String content = value.isAbsent() ? "" : value.isText() ? value.text() : Json.write(value);
        boolean quoted = !content.equals(content.strip())
                || content.chars().anyMatch(each -> each == header.separator() || "\"\r\n".indexOf(each) >= 0);
        return (column > 0 && header.padded() ? " " : "")
                + (quoted ? '"' + content.replace("\"", "\"\"") + '"' : content);
    }

    /** Visits the header and every record below it. */
    private void forEachLine(Consumer<Line> action) {
        int start = 0;
        int number = 1;
        for (; number < header.row().line(); number++) {
            start = edits.nextLine(start);
        }
        while (start < text.length()) {
            List<Integer> cells = new ArrayList<>();
            int end = start - 1;
            do {
                cells.add(end + 1);
                end = endOfCell(end + 1);
            } while (text.startsWith(separator, end));
            action.accept(new Line(number, cells, end));
            for (int next = edits.nextLine(end); start < next; number++) {
                start = edits.nextLine(start);
            }
        }
    }

    private int endOfCell(int start) {
        int end = start;
        while (header.padded() && text.startsWith(" ", end)) {
            end++;
        }
        // A doubled quote closes the cell and opens it again.
        while (text.startsWith("\"", end)) {
            int closing = text.indexOf('"', end + 1);
            end = closing < 0 ? text.length() : closing + 1;
        }
        while (end < text.length() && text.charAt(end) != header.separator() && !TextEdits.isBreak(text.charAt(end))) {
            end++;
        }
        return end;
    }
}
