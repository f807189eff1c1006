package io.trialgate.domain.value;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
    private static final Pattern SIGNED_CURRENCY = Pattern.compile("-([a-z]{0,2}\\p{Sc}) ?(?=\\.?\\d)");

    private Tokens() {}

    public static List<String> of(String written) {
        String text = withSignsAtDigits(Texts.compatible(written, true));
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

    /** Writes -$20 as $-20, so that the sign stays with the number when the currency is dropped. */
    private static String withSignsAtDigits(String text) {
        Matcher signed = SIGNED_CURRENCY.matcher(text);
        // Going from hyphen to hyphen is far quicker than the pattern's own search.
        for (int at = text.indexOf('-'); at >= 0; at = text.indexOf('-', at + 1)) {
            if (signed.region(at, text.length()).lookingAt()) {
                return signed.replaceAll(found -> Texts.isMinusAt(text, found.start()) ? "$1-" : "$0");
            }
        }
        return text;
    }

    /** A sign or a decimal point: -5 and .5 are not 5, and 1.5 is not 5.1. */
    private static boolean isInNumber(String text, int start, int at) {
        if (text.charAt(at) == '.') {
            char before = at == 0 ? ' ' : text.charAt(at - 1);
            return isDigitAt(text, at + 1) && before != '.' && !Character.isLetter(before) && !isMark(before);
        }
        return start == at
                && Texts.isMinusAt(text, at)
                && isDigitAt(text, text.startsWith(".", at + 1) ? at + 2 : at + 1);
    }

    private static boolean isDigitAt(String text, int at) {
        return at < text.length() && Character.isDigit(text.charAt(at));
    }
}
