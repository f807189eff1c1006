package io.trialgate.domain.value;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Splits text into caseless words and numbers. Scripts written without spaces, and emoji, go by character. */
public final class Tokens {
    private static final int FIRST_UNSPACED = 0xE00;
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR,
            UnicodeScript.TIBETAN);

    private Tokens() {}

    public static List<String> of(String written) {
        String text = Texts.folded(written);
        List<String> tokens = new ArrayList<>();
        int start = 0;
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            int next = at + Character.charCount(point);
            boolean alone = point >= FIRST_UNSPACED && standsAlone(point);
            if (alone
                    || !(Character.isLetterOrDigit(point)
                            || (start < at && isMark(point))
                            || isInNumber(text, start, at))) {
                if (start < at) {
                    tokens.add(text.substring(start, at));
                }
                if (alone) {
                    tokens.add(text.substring(at, next));
                }
                start = next;
            }
            at = next;
        }
        if (start < text.length()) {
            tokens.add(text.substring(start));
        }
        return tokens;
    }

    private static boolean standsAlone(int point) {
        return point == 'ー'
                || Character.getType(point) == Character.OTHER_SYMBOL
                || UNSPACED.contains(UnicodeScript.of(point));
    }

    private static boolean isMark(int point) {
        int type = Character.getType(point);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    /** A sign or a decimal point: -5 is not 5, and 1.5 is not 5.1. */
    private static boolean isInNumber(String text, int start, int at) {
        char mark = text.charAt(at);
        boolean placed = start == at ? mark == '-' : mark == '.' && Character.isDigit(text.charAt(at - 1));
        return placed && at + 1 < text.length() && Character.isDigit(text.charAt(at + 1));
    }
}
