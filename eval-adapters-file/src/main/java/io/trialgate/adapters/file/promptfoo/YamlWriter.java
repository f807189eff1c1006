package io.trialgate.adapters.file.promptfoo;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes YAML as a person would: on one line where that fits, and with quotes only where they are needed. */
final class YamlWriter {
    private static final int WIDTH = 110;
    private static final Pattern PLAIN = Pattern.compile(
            "(?!(?i:true|false|null|yes|no|on|off)$)(?:[\\p{L}/$(_]|\\d++m?s$)(?:[\\p{L}\\p{N} _./()$'!=+|-]|:(?=[\\w/]))*+(?<! )");
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Cn}\\u2028\\u2029\\uFEFF&&[^\\n]]");

    private YamlWriter() {}

    /** A list or an object that is not empty. */
    static String write(Value document) {
        StringBuilder out = new StringBuilder();
        block(document, "", "", out);
        return out.toString();
    }

    /** {@code lead} starts the first line in place of {@code indent}. */
    private static void block(Value value, String lead, String indent, StringBuilder out) {
        String start = lead;
        for (Map.Entry<String, Value> field : value.fields().entrySet()) {
            entry(start + scalar(field.getKey()) + ":", field.getValue(), indent, out);
            start = indent;
        }
        for (Value item : value.items()) {
            if (!item.fields().isEmpty() && !fits(start + "-", item)) {
                block(item, start + "- ", indent + "  ", out);
            } else {
                entry(start + "-", item, indent, out);
            }
            start = indent;
        }
    }

    private static void entry(String head, Value value, String indent, StringBuilder out) {
        boolean hasParts = !value.items().isEmpty() || !value.fields().isEmpty();
        if (hasParts && (!fits(head, value) || (indent.isEmpty() && head.endsWith(":")))) {
            out.append(head).append('\n');
            block(value, indent + "  ", indent + "  ", out);
        } else if (isParagraphs(value)) {
            out.append(head).append(value.text().endsWith("\n") ? " |\n" : " |-\n");
            value.text()
                    .lines()
                    .forEach(line -> out.append(line.isEmpty() ? "" : indent + "  " + line)
                            .append('\n'));
        } else {
            out.append(head).append(' ').append(flow(value)).append('\n');
        }
    }

    private static boolean isParagraphs(Value value) {
        String text = value.isText() ? value.text() : "";
        return text.contains("\n")
                && !Character.isWhitespace(text.charAt(0))
                && !text.endsWith("\n\n")
                && !NEEDS_ESCAPE.matcher(text).find();
    }

    private static boolean fits(String head, Value value) {
        boolean listsObjects = value.items().size() > 1 && value.get(0).isObject();
        return !listsObjects && head.length() + flow(value).length() < WIDTH;
    }

    private static String flow(Value value) {
        if (value.isList()) {
            return value.items().stream().map(YamlWriter::flow).collect(joining(", ", "[", "]"));
        } else if (value.isObject()) {
            return value.fields().entrySet().stream()
                    .map(field -> scalar(field.getKey()) + ": " + flow(field.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        return value.isText() ? scalar(value.text()) : value.text();
    }

    private static String scalar(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        boolean special = text.contains("\n") || NEEDS_ESCAPE.matcher(text).find();
        if (!special && (text.contains("\\") || text.contains("\""))) {
            return "'" + text.replace("'", "''") + "'";
        }
        String quoted = "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
        return NEEDS_ESCAPE.matcher(quoted).replaceAll(found -> {
            int point = found.group().codePointAt(0);
            return String.format(Locale.ROOT, point > 0xFFFF ? "\\\\U%08X" : "\\\\u%04X", point);
        });
    }
}
