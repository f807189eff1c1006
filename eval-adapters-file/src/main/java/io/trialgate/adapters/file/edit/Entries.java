package io.trialgate.adapters.file.edit;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds to, changes and takes from the lists and objects of JSON or YAML, in the layout that each has. */
final class Entries {
    private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*(,?)[ \\t]*(#.*)?");
    private static final Pattern GAP = Pattern.compile("(?:\\s|#[^\\r\\n]*+)*+");
    private static final Pattern COMMENT = Pattern.compile("(?<=\\s)#[^\\r\\n]*");

    private final Splices splices;
    private final String text;
    private final Notation notation;

    Entries(Splices splices, Notation notation) {
        this.splices = splices;
        this.text = splices.text;
        this.notation = notation;
    }

    void append(Part list, List<Value> rows) {
        if (list.values().isEmpty()) {
            splices.insert(list.end() - 1, rows.stream().map(notation::of).collect(joining(notation.comma())));
        } else if (list.form() == Part.Form.FLOW) {
            addToFlow(list, rows.stream().map(row -> like(list.last(), row)).toList());
        } else {
            String dash = splices.before(dashOf(list.last())) + "- ";
            addLines(
                    list,
                    dash,
                    rows.stream()
                            .map(row -> list.last().form() == Part.Form.BLOCK
                                    ? String.join(splices.newline + " ".repeat(dash.length()), notation.entries(row))
                                    : like(list.last(), row))
                            .toList());
        }
    }

    void put(Part object, Value columns) {
        Value.Builder added = Value.object();
        columns.fields()
                .forEach((key, value) -> object.get(key)
                        .ifPresentOrElse(old -> replace(object, old, value), () -> added.put(key, value)));
        List<String> entries = notation.entries(added.build());
        if (entries.isEmpty()) {
            return;
        } else if (object.form() == Part.Form.FLOW) {
            addToFlow(object, entries);
        } else {
            addLines(object, " ".repeat(splices.before(object.lastStart()).length()), entries);
        }
    }

    /** The comments in and beside the items stay. */
    void remove(Part list, Set<Integer> indexes) {
        List<Part> items = list.values();
        int lastKept = items.size() - 1;
        while (indexes.contains(lastKept)) {
            lastKept--;
        }
        for (int index : indexes) {
            Part item = items.get(index);
            if (list.form() == Part.Form.BLOCK) {
                removeLines(item, splices.lineStart(dashOf(item)));
            } else {
                removeFromFlow(item, index > lastKept);
            }
        }
        if (list.form() == Part.Form.FLOW
                && lastKept >= 0
                && lastKept < items.size() - 1
                && commaAfter(list.last()) < 0) {
            int comma = commaAfter(items.get(lastKept));
            splices.replace(comma, comma + 1, "");
        }
    }

    private void replace(Part object, Part old, Value value) {
        // A list or an object in block style may start as far left as its key.
        String lead = old.form() == Part.Form.BLOCK && object.form() == Part.Form.BLOCK ? "  " : "";
        splices.replace(old.start(), old.end(), (old.start() == old.end() ? " " : lead) + notation.of(value));
    }

    /** A row in braces, with a key on each line if the model has that. */
    private String like(Part model, Value row) {
        if (model.keys().isEmpty() || !splices.before(model.lastStart()).isBlank()) {
            return notation.of(row);
        }
        String lead = splices.newline + splices.before(model.lastStart());
        String closing = splices.before(model.end() - 1);
        return "{" + lead + String.join("," + lead, notation.entries(row))
                + (closing.isBlank() ? splices.newline + closing : "") + "}";
    }

    private void addLines(Part block, String lead, List<String> entries) {
        entries.forEach(entry -> splices.insert(splices.lineEnd(block.end()), splices.newline + lead + entry));
    }

    private void addToFlow(Part flow, List<String> entries) {
        int end = flow.last().end();
        String indent = splices.before(flow.lastStart());
        String separator = indent.isBlank() ? "," + splices.newline + indent : notation.comma();
        Matcher rest = REST_OF_LINE.matcher(text).region(end, splices.lineEnd(end));
        if (indent.isBlank() && rest.matches()) {
            // Below the line, so that a comment stays beside what it is about.
            splices.insert(end, rest.group(1).isEmpty() ? "," : "");
            splices.insert(rest.end(), splices.newline + indent + String.join(separator, entries) + rest.group(1));
        } else {
            splices.insert(end, separator + String.join(separator, entries));
        }
    }

    private void removeFromFlow(Part item, boolean isAtEnd) {
        int comma = commaAfter(item);
        if (comma >= 0) {
            splices.replace(comma, comma + 1, "");
        }
        int start = item.start();
        if (splices.before(start).isBlank()
                && REST_OF_LINE
                        .matcher(text)
                        .region(item.end(), splices.lineEnd(item.end()))
                        .matches()) {
            removeLines(item, splices.lineStart(start));
            return;
        }
        String comments = comments(item, start, item.end(), " ");
        if (isAtEnd && text.charAt(start - 1) == ' ' && !splices.before(start).isBlank()) {
            start--;
        } else if (!isAtEnd && text.startsWith(", ", item.end()) && !text.startsWith(", #", item.end())) {
            splices.replace(comma + 1, comma + 2, "");
        }
        splices.replace(start, item.end(), comments);
    }

    private void removeLines(Part item, int start) {
        int end = splices.nextLine(item.end());
        String line = text.substring(start, splices.lineEnd(start));
        String indent = line.substring(0, line.length() - line.stripLeading().length());
        splices.replace(start, end, comments(item, start, end, indent));
    }

    /** The comments between these places that are no part of one of the item's texts, each on a line. */
    private String comments(Part item, int start, int end, String lead) {
        StringBuilder bare = new StringBuilder(text.substring(start, end));
        item.all()
                .filter(part -> part.values().isEmpty())
                .forEach(part ->
                        bare.replace(part.start() - start, part.end() - start, " ".repeat(part.end() - part.start())));
        return COMMENT.matcher(bare)
                .results()
                .map(found -> lead + found.group() + splices.newline)
                .collect(joining());
    }

    /** Its place, or -1 if there is none. */
    private int commaAfter(Part item) {
        Matcher gap = GAP.matcher(text).region(item.end(), text.length());
        return gap.lookingAt() && text.startsWith(",", gap.end()) ? gap.end() : -1;
    }

    private int dashOf(Part item) {
        for (int end = item.start(); end > 0; end = splices.lineStart(end) - 1) {
            String lead = splices.before(end).stripLeading();
            if (lead.startsWith("-")) {
                return end - lead.length();
            }
        }
        throw new IllegalArgumentException("its items do not each start a line with '-'");
    }
}
