package io.trialgate.grader.deterministic;

import io.trialgate.domain.privacy.HalfWidth;
import io.trialgate.domain.value.Texts;
import java.util.regex.Pattern;

/** Tells whether a part of a text cuts a number in two, as "30 days" does in "130 days" and "5" in "-5". */
final class NumberBoundaries {
    /** How many characters on either side of a part can decide it. */
    static final int REACH = 20;

    /** Matches, with no width, at each place inside a number. */
    private static final Pattern INSIDE = Pattern.compile(String.join(
                    "|",
                    "(?<=D)(?=\\p{N}|⁻)",
                    // Before a decimal point or the like, unless only zero cents follow; and after one.
                    "(?<=D)(?!\\.00?(?!J?D))(?=JD)",
                    "(?<=DJ|(?<![\\p{L}.])\\.)(?=D)",
                    // Around a space between thousands.
                    "(?<=(?<!D)D{1,3})(?= D{3}(?!D))",
                    "(?<=(?<!D)D{1,3} )(?=D{3}(?!D))",
                    // Around the e of an exponent.
                    "(?<=D)(?=[eE][-+]?D{1,3}(?![\\p{L}\\p{N}]))",
                    "(?<=D[eE][-+]?)(?=D{1,3}(?![\\p{L}\\p{N}]))")
            .replace("J", "[.,'/:^．，]")
            .replace("D", "\\p{Nd}"));

    private NumberBoundaries() {}

    /** The text is in the form of {@link Texts#comparable}. */
    static boolean splitsNumber(String text, int start, int end) {
        return (isInside(text, start) && (startsAmount(text, start) || isNumeralAt(text, start)))
                || (isInside(text, end) && isNumeralAt(text, end - 1))
                || changesSign(text, start)
                || leavesOutWords(text, start, end)
                || SpelledNumbers.splitsNumber(text, start, end);
    }

    /** True if the part leaves out a scale, a fraction or a word for the sign, as "$5" does in "$5 million". */
    private static boolean leavesOutWords(String text, int start, int end) {
        boolean startsWithNumber = startsAmount(text, start) || isNumeralAt(text, start);
        boolean mayGoOn = (startsWithNumber || isNumeralAt(text, end - 1)) && !isDelimiterAt(text, end);
        if (!mayGoOn && (!startsWithNumber || isDelimiterAt(text, start - 1))) {
            return false;
        }
        int from = Math.max(0, start - REACH);
        NumberTokens tokens =
                new NumberTokens(HalfWidth.of(text.substring(from, Math.min(text.length(), end + REACH))));
        int first = tokens.indexAt(start - from);
        int last = tokens.indexAt(end - 1 - from);
        return Numeral.around(tokens, first)
                        .filter(number -> number.unsignedStart() < first
                                || (number.start() < first && tokens.shape().charAt(number.start()) == 'm'))
                        .isPresent()
                || Numeral.around(tokens, last)
                        .filter(number -> number.end() > last + 1)
                        .isPresent();
    }

    /** A part that ends in other characters is not a number there: "," and "3." are both found in "3.5, 1,000". */
    private static boolean isNumeralAt(String text, int at) {
        char each = text.charAt(at);
        return Character.isDigit(each)
                || (each >= 0x80 && Character.toLowerCase(NumberWords.kind(String.valueOf(each), 'w')) == 'k');
    }

    private static boolean isInside(String text, int at) {
        return at > 0
                && at < text.length()
                && mayBeInNumber(text.charAt(at - 1))
                && mayBeInNumber(text.charAt(at))
                && INSIDE.matcher(text)
                        .region(at, text.length())
                        .useTransparentBounds(true)
                        .lookingAt();
    }

    /** True where no number can go on, which saves reading the words around most parts. */
    private static boolean isDelimiterAt(String text, int at) {
        return at < 0
                || at >= text.length()
                || text.charAt(at) == '"'
                || (text.charAt(at) == '.' && at == text.length() - 1);
    }

    /** A quick test that saves trying the pattern at most places. */
    private static boolean mayBeInNumber(char each) {
        return each >= 0x80 || Character.isDigit(each) || ".,'/:^ eE+-".indexOf(each) >= 0;
    }

    /** The part leaves out the number's minus sign, or takes a mere hyphen for one. */
    private static boolean changesSign(String text, int start) {
        if (text.charAt(start) == '-') {
            return startsAmount(text, start + 1) && !Texts.isMinusAt(text, start);
        }
        int before = isCurrencyAt(text, start - 1) ? start - 2 : start - 1;
        return startsAmount(text, start) && Texts.isMinusAt(text, before);
    }

    private static boolean startsAmount(String text, int start) {
        int at = isCurrencyAt(text, start) ? start + 1 : start;
        at = text.startsWith(".", at) ? at + 1 : at;
        return at < text.length() && Character.isDigit(text.charAt(at));
    }

    private static boolean isCurrencyAt(String text, int at) {
        return at >= 0 && at < text.length() && Character.getType(text.charAt(at)) == Character.CURRENCY_SYMBOL;
    }
}
