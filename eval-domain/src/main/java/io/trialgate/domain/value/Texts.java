package io.trialgate.domain.value;

import java.text.Normalizer;
import java.util.Locale;

/** The forms in which texts are compared. */
public final class Texts {
    private static final char FIRST_COMBINING_MARK = 0x300;
    private static final char FIRST_COMPATIBILITY_CHARACTER = 0xA0;
    private static final int MOST_MARKS = 200;

    private Texts() {}

    /**
     * The text in a Unicode normal form. The JDK sorts a run of combining marks in quadratic time, so one that is longer
     * than any language needs is taken in pieces.
     */
    public static String normalized(String text, Normalizer.Form form) {
        if (isBelow(text, FIRST_COMPATIBILITY_CHARACTER)) {
            return text;
        }
        StringBuilder done = null;
        int start = 0;
        int marks = 0;
        for (int i = 0; text.length() > MOST_MARKS && i < text.length(); ) {
            int point = text.codePointAt(i);
            marks = isMark(point) ? marks + 1 : 0;
            if (marks > MOST_MARKS) {
                done = done == null ? new StringBuilder() : done;
                done.append(Normalizer.normalize(text.substring(start, i), form));
                start = i;
                marks = 1;
            }
            i += Character.charCount(point);
        }
        String rest = Normalizer.normalize(text.substring(start), form);
        return done == null ? rest : done.append(rest).toString();
    }

    /** NFC, and without case if asked. */
    public static String comparable(String text, boolean ignoreCase) {
        String composed = isBelow(text, FIRST_COMBINING_MARK) ? text : normalized(text, Normalizer.Form.NFC);
        return ignoreCase ? caseless(composed) : composed;
    }

    /** NFKC without case, so that full-width and ligature forms are plain letters. */
    public static String folded(String text) {
        return isBelow(text, FIRST_COMPATIBILITY_CHARACTER)
                ? text.toLowerCase(Locale.ROOT)
                : caseless(normalized(text, Normalizer.Form.NFKC));
    }

    /** Going through upper case makes ß and ss alike; a final sigma depends on its neighbours, so it is evened out. */
    private static String caseless(String text) {
        return text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT).replace('ς', 'σ');
    }

    /** How many chars two texts share at the start, never ending inside a surrogate pair. */
    public static int commonPrefix(String first, String second) {
        int most = Math.min(first.length(), second.length());
        int shared = 0;
        while (shared < most && first.charAt(shared) == second.charAt(shared)) {
            shared++;
        }
        return shared > 0 && Character.isHighSurrogate(first.charAt(shared - 1)) ? shared - 1 : shared;
    }

    /** The half-width voicing signs of kana are letters, but become marks in NFKC. */
    private static boolean isMark(int point) {
        int type = point < FIRST_COMBINING_MARK ? Character.OTHER_LETTER : Character.getType(point);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || point == 'ﾞ'
                || point == 'ﾟ';
    }

    private static boolean isBelow(String text, char limit) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= limit) {
                return false;
            }
        }
        return true;
    }
}
