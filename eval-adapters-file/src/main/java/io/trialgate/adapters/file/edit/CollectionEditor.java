package io.trialgate.adapters.file.edit;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits the lists and objects of a JSON or YAML text, and keeps their layout. */
final class CollectionEditor {
    private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*(,?)[ \\t]*(#.*)?");
    private static final Pattern GAP = Pattern.compile("(?:\\s|#[^\\r\\n]*+)*+");
    private static final Pattern COMMENT = Pattern.compile("(?<=\\s)#[^\\r\\n]*");

    private final TextEdits edits;
    private final String text;
    private final InlineWriter writer;

    CollectionEditor(TextEdits edits, InlineWriter writer) {
        this.edits = edits;
        this.text = edits.text;
        this.writer = writer;
    }

    void append(SyntaxNode list, List<Value> rows) {
        if (list.values().isEmpty()) {
            edits.insert(list.end() - 1, rows.stream().map(writer::of).collect(joining(writer.comma())));
        } else if (list.form() == SyntaxNode.Form.FLOW) {
            addToFlow(
                    list, rows.stream().map(row -> writeLike(list.last(), row)).toList());
        } else {
            String dash = edits.before(dashOf(list.last())) + "- ";
            addLines(
                    list,
                    dash,
                    rows.stream()
                            .map(row -> list.last().form() == SyntaxNode.Form.BLOCK
                                    ? String.join(edits.newline + " ".repeat(dash.length()), writer.entries(row))
                                    : writeLike(list.last(), row))
                            .toList());
        }
    }

    void put(SyntaxNode object, Value columns) {
        Value.Builder added = Value.object();
        columns.fields()
                .forEach((key, value) -> object.get(key)
                        .ifPresentOrElse(old -> replace(object, old, value), () -> added.put(key, value)));
        List<String> entries = writer.entries(added.build());
        if (entries.isEmpty()) {
            return;
        } else if (object.form() == SyntaxNode.Form.FLOW) {
            addToFlow(object, entries);
        } else {
            addLines(object, " ".repeat(edits.before(object.lastStart()).length()), entries);
        }
    }

    /** Removes items, and keeps the comments in and beside them. */
    void remove(SyntaxNode list, Set<Integer> indexes) {
        List<SyntaxNode> items = list.values();
        int lastKept = items.size() - 1;
        while (indexes.contains(lastKept)) {
            lastKept--;
        }
        for (int index : indexes) {
            SyntaxNode item = items.get(index);
            if (list.form() == SyntaxNode.Form.BLOCK) {
                removeLines(item, edits.lineStart(dashOf(item)));
            } else {
                removeFromFlow(item, index > lastKept);
            }
        }
        if (list.form() == SyntaxNode.Form.FLOW
                && lastKept >= 0
                && lastKept < items.size() - 1
                && commaAfter(list.last()) < 0) {
            int comma = commaAfter(items.get(lastKept));
            edits.replace(comma, comma + 1, "");
        }
    }

    private void replace(SyntaxNode object, SyntaxNode old, Value value) {
        // A list or an object in block style may start as far left as its key.
        String lead = old.form() == SyntaxNode.Form.BLOCK && object.form() == SyntaxNode.Form.BLOCK ? "  " : "";
        edits.replace(old.start(), old.end(), (old.start() == old.end() ? " " : lead) + writer.of(value));
    }

    /** Writes a row in braces, with one key per line if the model row has that layout. */
    private String writeLike(SyntaxNode model, Value row) {
        if (model.keys().isEmpty() || !edits.before(model.lastStart()).isBlank()) {
            return writer.of(row);
        }
        String lead = edits.newline + edits.before(model.lastStart());
        String closing = edits.before(model.end() - 1);
        return "{" + lead + String.join("," + lead, writer.entries(row))
                + (closing.isBlank() ? edits.newline + closing : "") + "}";
    }

    private void addLines(SyntaxNode block, String lead, List<String> entries) {
        entries.forEach(entry -> edits.insert(edits.lineEnd(block.end()), edits.newline + lead + entry));
    }

    private void addToFlow(SyntaxNode flow, List<String> entries) {
        int end = flow.last().end();
        String indent = edits.before(flow.lastStart());
        String separator = indent.isBlank() ? "," + edits.newline + indent : writer.comma();
        Matcher rest = REST_OF_LINE.matcher(text).region(end, edits.lineEnd(end));
        if (indent.isBlank() && rest.matches()) {
            // Insert below the line, so that a trailing comment stays with its item.
            edits.insert(end, rest.group(1).isEmpty() ? "," : "");
            edits.insert(rest.end(), edits.newline + indent + String.join(separator, entries) + rest.group(1));
        } else {
            edits.insert(end, separator + String.join(separator, entries));
        }
    }

    private void removeFromFlow(SyntaxNode item, boolean isAtEnd) {
        int comma = commaAfter(item);
        if (comma >= 0) {
            edits.replace(comma, comma + 1, "");
        }
        int start = item.start();
        if (edits.before(start).isBlank()
                && REST_OF_LINE
                        .matcher(text)
                        .region(item.end(), edits.lineEnd(item.end()))
                        .matches()) {
            removeLines(item, edits.lineStart(start));
            return;
        }
        String comments = comments(item, start, item.end(), " ");
        if (isAtEnd && text.charAt(start - 1) == ' ' && !edits.before(start).isBlank()) {
            start--;
        } else if (!isAtEnd && text.startsWith(", ", item.end()) && !text.startsWith(", #", item.end())) {
            edits.replace(comma + 1, comma + 2, "");
        }
        edits.replace(start, item.end(), comments);
    }

    private void removeLines(SyntaxNode item, int start) {
        int end = edits.nextLine(item.end());
        String line = text.substring(start, edits.lineEnd(start));
        String indent = line.substring(0, line.length() - line.stripLeading().length());
        edits.replace(start, end, comments(item, start, end, indent));
    }

    /** Returns the comments in this range, one per line. A {@code #} inside a value is no comment. */
    private String comments(SyntaxNode item, int start, int end, String lead) {
        StringBuilder bare = new StringBuilder(text.substring(start, end));
        item.all()
                .filter(part -> part.values().isEmpty())
                .forEach(part ->
                        bare.replace(part.start() - start, part.end() - start, " ".repeat(part.end() - part.start())));
        return COMMENT.matcher(bare)
                .results()
                .map(found -> lead + found.group() + edits.newline)
                .collect(joining());
    }

    /** Returns the offset of the comma after the item, or -1. */
    private int commaAfter(SyntaxNode item) {
        Matcher gap = GAP.matcher(text).region(item.end(), text.length());
        return gap.lookingAt() && text.startsWith(",", gap.end()) ? gap.end() : -1;
    }

    private int dashOf(SyntaxNode item) {
        for (int end = item.start(); end > 0; end = edits.lineStart(end) - 1) {
            String lead = edits.before(end).stripLeading();
            if (lead.startsWith("-")) {
                return end - lead.length();
            }
        }
        throw new IllegalArgumentException("its items do not each start a line with '-'");
    }
}
