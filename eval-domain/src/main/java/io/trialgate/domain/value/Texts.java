package io.trialgate.domain.value;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The forms in which texts are compared. */
public final class Texts {
    private static final char FIRST_COMBINING_MARK = 0x300;
    private static final int MAX_MARKS = 200;
    private static final int CASE_PIECE = 64;
    private static final Pattern EXPONENT = Pattern.compile("(?<=\\p{Nd})(?=[⁰¹²³⁴-⁻])");
    private static final Pattern FRACTION_OR_INDEX = Pattern.compile("(?<=\\p{Nd})(?=\\p{No})");

    private Texts() {}

    /**
     * The text in a Unicode normal form. The JDK sorts a run of combining marks in quadratic time, so one that is longer
     * than any language needs is taken in pieces.
     */
    public static String normalized(String text, Normalizer.Form form) {
        if (isAscii(text)) {
            return text;
        }
        StringBuilder done = new StringBuilder();
        int start = 0;
        int marks = 0;
        for (int i = 0; text.length() > MAX_MARKS && i < text.length(); ) {
            int point = text.codePointAt(i);
            marks = isMark(point) ? marks + 1 : 0;
            if (marks > MAX_MARKS) {

                done.append(Normalizer.normalize(text.substring(start, i), form));
                start = i;
                marks = 1;
            }
            i += Character.charCount(point);
        }
        return done.append(Normalizer.normalize(text.substring(start), form)).toString();
    }

    /** NFC with plain quotes, spaces and hyphens and no invisible characters; and without case if asked. */
    public static String comparable(String text, boolean ignoreCase) {
        if (isAscii(text)) {
            return ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
        }
        String composed = normalized(Typography.plain(text), Normalizer.Form.NFC);
        return ignoreCase ? caseless(composed) : composed;
    }

    /** Like {@link #comparable}, but in NFKC, so that full-width and ligature forms are plain letters. */
    public static String compatible(String text, boolean ignoreCase) {
        if (isAscii(text)) {
            return ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
        }
        // NFKC alone would turn 10² into 102, and 1½ into 11/2.
        String powers = EXPONENT.matcher(Typography.plain(text)).replaceAll("^");
        String apart = FRACTION_OR_INDEX.matcher(powers).replaceAll(" ");
        return comparable(normalized(apart, Normalizer.Form.NFKC), ignoreCase);
    }

    /**
     * Going through upper case makes ß and ss alike. The JDK copies its result for each letter that grows, so the text
     * is taken in pieces. The last step evens out the letters that still have two lower cases.
     */
    private static String caseless(String text) {
        StringBuilder lower = new StringBuilder(text.length());
        for (int start = 0; start < text.length(); ) {
            int end = Math.min(start + CASE_PIECE, text.length());
            if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
                end++;
            }
            lower.append(text.substring(start, end).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
            start = end;
        }
        return lower.toString().replace('ς', 'σ').replace("ß", "ss").replace("i\u0307", "i");
    }

    /** True if a {@link #comparable} text has a minus sign here, and not a hyphen as in 4-9 or COVID-19. */
    public static boolean isMinusAt(String text, int at) {
        if (!text.startsWith("-", at)) {
            return false;
        }
        char before = at == 0 ? ' ' : text.charAt(at - 1);
        return !(Character.isDigit(before)
                || Character.isLowerCase(before)
                || Character.isUpperCase(before)
                || before == '%');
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

    public static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
