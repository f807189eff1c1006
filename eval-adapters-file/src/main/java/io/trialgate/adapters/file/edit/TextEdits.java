package io.trialgate.adapters.file.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Collects replacements in a text. All offsets refer to the original text. */
final class TextEdits {
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

    final String text;
    /** The line end that the text uses. */
    final String newline;

    private final List<Splice> edits = new ArrayList<>();

    private record Splice(int start, int end, String text) {}

    TextEdits(String text) {
        this.text = text;
        Matcher first = LINE_END.matcher(text);
        this.newline = first.find() ? first.group() : "\n";
    }

    void insert(int place, String added) {
        replace(place, place, added);
    }

    void replace(int start, int end, String replacement) {
        edits.add(new Splice(start, end, replacement));
    }

    /** Adds a last line, which has a line end unless the text's own last line lacks one. */
    void appendLine(String line) {
        insert(text.length(), text.isEmpty() || endsLine(text) ? line + newline : newline + line);
    }

    int lineStart(int place) {
        int start = place;
        while (start > 0 && !isBreak(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    /** The offset of the line break that ends this offset's line. */
    int lineEnd(int place) {
        int end = place;
        while (end < text.length() && !isBreak(text.charAt(end))) {
            end++;
        }
        return end;
    }

    int nextLine(int place) {
        int end = lineEnd(place);
        return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }

    /** The text of this offset's line, up to the offset. */
    String before(int place) {
        return text.substring(lineStart(place), place);
    }

    String apply() {
        edits.sort(Comparator.comparingInt(Splice::start));
        StringBuilder edited = new StringBuilder(text.length());
        int done = 0;
        for (Splice splice : edits) {
            edited.append(text, done, Math.max(done, splice.start())).append(splice.text());
            done = Math.max(done, splice.end());
        }
        return edited.append(text, done, text.length()).toString();
    }

    /** Like {@link #apply}, but if the last line had no line end and is gone, the new last line has none. */
    String applyKeepingEnd() {
        String edited = apply();
        return endsLine(text) || !endsLine(edited)
                ? edited
                : edited.substring(0, edited.length() - (edited.endsWith("\r\n") ? 2 : 1));
    }

    static boolean isBreak(char character) {
        return character == '\n' || character == '\r';
    }

    private static boolean endsLine(String text) {
        return !text.isEmpty() && isBreak(text.charAt(text.length() - 1));
    }
}
