package io.trialgate.domain.value;

import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Spells out the characters that could drive a terminal, reorder a line or make a file unreadable: controls, marks of
 * direction, lone surrogates and the two that XML forbids. The escapes are JSON's own.
 */
public final class SafeText {
    private static final int MAX_CELL_LENGTH = 32_000; // Excel holds 32,767 characters.
    private static final Pattern FORMULA = Pattern.compile("\t|[\\s\\p{Z}\\p{Cf}]*+[-=+@＝＋－＠]");

    private SafeText() {}

    /** The text as a spreadsheet can hold it, and never as a formula. */
    public static String cell(String text) {
        String cell = Words.shorten(lines(text), MAX_CELL_LENGTH);
        return FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell;
    }

    /** The text on one line. */
    public static String line(String text) {
        return escape(text, false);
    }

    /** The text with its tabs and its lines, which end in a line feed alone. */
    public static String lines(String text) {
        return escape(text.replace("\r\n", "\n"), true);
    }

    private static String escape(String text, boolean keepsLayout) {
        StringBuilder safe = new StringBuilder();
        int copied = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            if (isHarmful(c) && !(keepsLayout && (c == '\n' || c == '\t'))) {
                safe.append(text, copied, at)
                        .append(c == '\n' ? "\\n" : "\\u" + HexFormat.of().toHexDigits((char) c));
                copied = at + 1;
            }
            at += Character.charCount(c);
        }
        return copied == 0 ? text : safe.append(text, copied, text.length()).toString();
    }

    private static boolean isHarmful(int c) {
        return Character.isISOControl(c)
                || (c >= 0x2028 && c <= 0x202e)
                || (c >= 0x2066 && c <= 0x2069)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
                || c == 0xfffe
                || c == 0xffff;
    }
}
