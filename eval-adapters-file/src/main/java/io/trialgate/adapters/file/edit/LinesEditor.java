package io.trialgate.adapters.file.edit;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Value;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Edits JSONL. */
public final class LinesEditor implements RowEditor {
    private final TextEdits edits;
    private final String text;
    private final Charset encoding;

    public LinesEditor(String text, Charset encoding) {
        this.edits = new TextEdits(text);
        this.text = text;
        this.encoding = encoding;
    }

    @Override
    public String append(List<Value> rows) {
        InlineWriter writer = text.isBlank()
                ? new InlineWriter(false, encoding, true)
                : InlineWriter.like(JsonNodeParser.read(text, 0, 1), text, encoding);
        rows.forEach(row -> edits.appendLine(writer.of(row)));
        return edits.apply();
    }

    @Override
    public String remove(List<At> rows) {
        starts(rows).values().forEach(start -> edits.replace(start, after(start), ""));
        return edits.applyKeepingEnd();
    }

    @Override
    public String put(Map<At, Value> columns) {
        starts(columns.keySet()).forEach((at, start) -> {
            SyntaxNode row = JsonNodeParser.read(text, start, 1);
            new CollectionEditor(edits, InlineWriter.like(row, text, encoding))
                    .put(row, requireNonNull(columns.get(at)));
        });
        return edits.apply();
    }

    private Map<At, Integer> starts(Collection<At> rows) {
        Map<At, Integer> starts = new HashMap<>();
        int line = 1;
        int start = 0;
        for (At row : rows.stream().sorted(Comparator.comparingInt(At::line)).toList()) {
            for (; line < row.line(); line++) {
                start = after(start);
            }
            starts.put(row, start);
        }
        return starts;
    }

    private int after(int start) {
        int end = text.indexOf(edits.newline.endsWith("\n") ? '\n' : '\r', start);
        return end < 0 ? text.length() : end + 1;
    }
}
