package io.trialgate.domain.value;

import com.google.common.base.CharMatcher;

/** Turns the characters of typeset text into those that a keyboard gives. */
final class Typography {
    private static final CharMatcher APOSTROPHE = CharMatcher.anyOf("‘’‚‛ʼ´′");
    private static final CharMatcher QUOTE = CharMatcher.anyOf("“”„‟«»″");
    /** The hyphens and dashes, the minus sign, and their small and full-width forms. */
    private static final CharMatcher DASH =
            CharMatcher.inRange('\u2010', '\u2015').or(CharMatcher.anyOf("\u2212\uFE58\uFE63\uFF0D"));

    private static final CharMatcher LINE_END = CharMatcher.anyOf("\u2028\u2029");
    /** The soft hyphen, zero-width spaces and joiners, marks of direction, and variation selectors. */
    private static final CharMatcher INVISIBLE = CharMatcher.anyOf("\u00AD\u034F\u061C\u180E\uFEFF")
            .or(CharMatcher.inRange('\u200B', '\u200F'))
            .or(CharMatcher.inRange('\u202A', '\u202C'))
            .or(CharMatcher.inRange('\u2060', '\u2069'))
            .or(CharMatcher.inRange('\uFE00', '\uFE0F'));

    private Typography() {}

    static String plain(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char each = text.charAt(i);
            if (each < 0x80) {
                plain.append(each);
            } else if (each == '…') {
                plain.append("...");
            } else if (!INVISIBLE.matches(each)) {
                plain.append(plain(each));
            }
        }
        return plain.toString();
    }

    private static char plain(char typeset) {
        if (APOSTROPHE.matches(typeset)) {
            return '\'';
        }
        if (QUOTE.matches(typeset)) {
            return '"';
        }
        if (DASH.matches(typeset)) {
            return '-';
        }
        if (LINE_END.matches(typeset)) {
            return '\n';
        }
        if (typeset == '⁄') {
            return '/';
        }
        return Character.getType(typeset) == Character.SPACE_SEPARATOR ? ' ' : typeset;
    }
}
