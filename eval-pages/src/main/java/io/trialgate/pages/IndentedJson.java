package io.trialgate.pages;

import com.google.common.base.CharMatcher;
import io.trialgate.support.json.Json;
import java.util.Optional;

/** Indents JSON by changing only the space between its tokens, so that numbers, escapes and the order of keys stay as written. */
final class IndentedJson {
    private static final int MAX_LENGTH = 1_000_000;
    private static final int WIDTH = 72;
    private static final int MAX_INDENT_DEPTH = 10;

    private IndentedJson() {}

    /** Empty unless the text is an object or a list. One that is short stays on its line. */
    static Optional<String> of(String text) {
        String json = text.strip();
        if (json.length() > MAX_LENGTH || !(json.startsWith("{") || json.startsWith("["))) {
            return Optional.empty();
        }
        try {
            Json.parse(json);
        } catch (Json.MalformedException notJson) {
            return Optional.empty();
        }
        return Optional.of(indent(json));
    }

    /** The text, with any JSON that ends it indented, as in a tool's name with its arguments. */
    static String atEnd(String text) {
        int start = CharMatcher.anyOf("{[").indexIn(text);
        return start < 0
                ? text
                : of(text.substring(start))
                        .map(json -> text.substring(0, start) + json)
                        .orElse(text);
    }

    private static String indent(String json) {
        StringBuilder out = new StringBuilder();
        int depth = 0;
        int at = 0;
        while (at < json.length()) {
            char c = json.charAt(at);
            int end = c == '"'
                    ? endOfString(json, at, json.length())
                    : c == '{' || c == '[' ? endIfShort(json, at) : at + 1;
            if (end > at + 1) {
                out.append(json, at, end);
            } else {
                switch (c) {
                    case '{', '[' -> newLine(out.append(c), ++depth);
                    case '}', ']' -> newLine(out, --depth).append(c);
                    case ',' -> newLine(out.append(c), depth);
                    case ':' -> out.append(": ");
                    case ' ', '\t', '\r', '\n' -> {}
                    default -> out.append(c);
                }
            }
            at = end;
        }
        return out.toString();
    }

    /** The end of the object or list that starts here if it fits on a line, and otherwise the end of its bracket. */
    private static int endIfShort(String json, int start) {
        int limit = Math.min(json.length(), start + WIDTH);
        int depth = 0;
        int at = start;
        while (at < limit && json.charAt(at) != '\n') {
            char c = json.charAt(at);
            at = c == '"' ? endOfString(json, at, limit) : at + 1;
            depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return start + 1;
    }

    private static int endOfString(String json, int start, int limit) {
        int at = start + 1;
        while (at < limit && json.charAt(at) != '"') {
            at += json.charAt(at) == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    private static StringBuilder newLine(StringBuilder out, int depth) {
        return out.append('\n').append("  ".repeat(Math.min(depth, MAX_INDENT_DEPTH)));
    }
}
