package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;

/** A value as indented lines, for reading. Text keeps its lines. */
final class Outline {
    private Outline() {}

    static List<String> of(Value value) {
        List<String> lines = new ArrayList<>();
        addParts(lines, "", value);
        return lines;
    }

    private static void addParts(List<String> lines, String indent, Value value) {
        value.fields().forEach((key, field) -> add(lines, indent, key, field));
        for (int i = 0; i < value.items().size(); i++) {
            add(lines, indent, Integer.toString(i), value.items().get(i));
        }
    }

    private static void add(List<String> lines, String indent, String key, Value value) {
        String head = indent + key + ":";
        if (!value.fields().isEmpty() || !value.items().isEmpty()) {
            lines.add(head);
            addParts(lines, indent + "  ", value);
        } else if (value.text().contains("\n")) {
            lines.add(head);
            value.text().lines().forEach(line -> lines.add(indent + "  │ " + line));
        } else {
            lines.add(head + " " + (value.isText() ? value.text() : Json.write(value)));
        }
    }
}
