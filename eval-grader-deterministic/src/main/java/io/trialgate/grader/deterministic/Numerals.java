package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the last number in prose. Only the end of the text is looked at, however long it is. */
final class Numerals {
    private static final int LONGEST = 1000;
    private static final int FULL_WIDTH_OFFSET = '０' - '0';
    private static final String UNITS = "百千万萬億亿兆";
    private static final int[] UNIT_POWERS = {2, 3, 4, 4, 8, 8, 12};
    private static final String GROUPING_SPACES = "\u00A0\u2009\u202F";
    private static final int MYRIAD = 4;
    private static final String JOINERS = ".,/+-eE{}!\\$€£¥￥₹" + UNITS;

    /** A hyphen that joins, as in 1-3, 5%-7% or COVID-19, is no sign. */
    private static final String SIGN = "(?<![\\d%)\\p{LC}" + UNITS + "])-\\\\?\\p{Sc}?";

    /** In thousands, or in lakhs as in 1,20,000. */
    private static final String GROUPED =
            "(?!0)(?:\\d{1,3}(?:,\\d{3}(?!\\d))++|\\d{1,2}(?:,\\d{2}){1,8},\\d{3}(?!\\d))";

    private static final String DECIMAL =
            "(?:(?:" + GROUPED + "|\\d++)(?:\\.\\d++)?" + "|(?<![\\d.\\p{LC}])\\.\\d++)(?:[eE][-+]?\\d{1,4}(?!\\d))?";
    /** In 千米 and its like, 千 is the prefix kilo of a measure. */
    private static final String UNIT = "(?!千[米克瓦卡])[" + UNITS + "]";

    private static final Pattern NUMBER = Pattern.compile("(?<sign>" + SIGN + ")?(?:"
            + "(?<![/\\d])(?<over>\\d++)/(?<under>\\d++)(?![/.,]\\d)"
            + "|(?<amount>" + DECIMAL + "(?:(?:" + UNIT + ")++(?:" + DECIMAL + ")?)*+))");
    private static final CharMatcher IS_UNIT = CharMatcher.anyOf(UNITS).precomputed();
    private static final CharMatcher IS_JOINER = CharMatcher.anyOf(JOINERS).precomputed();
    private static final CharMatcher ASCII_DIGIT = CharMatcher.inRange('0', '9');

    private Numerals() {}

    static Optional<BigDecimal> last(String text) {
        // Most answer keys are digits alone.
        if (!text.isEmpty() && text.length() <= LONGEST && ASCII_DIGIT.matchesAllOf(text)) {
            return Optional.of(new BigDecimal(text));
        }
        String tail = aroundLastDigit(text);
        Matcher number = NUMBER.matcher(tail);
        int lastDigit = lastDigit(tail);
        while (number.find()) {
            if (number.end() > lastDigit && number.end() - number.start() <= LONGEST) {
                return magnitude(number).map(size -> number.start("sign") < 0 ? size : size.negate());
            }
        }
        return Optional.empty();
    }

    private static int lastDigit(String text) {
        int at = text.length() - 1;
        while (at >= 0 && !Character.isDigit(text.charAt(at))) {
            at--;
        }
        return at;
    }

    /** The run of characters that could belong to the last number, with a neighbour on each side, in plain forms. */
    private static String aroundLastDigit(String text) {
        int last = lastDigit(text);
        int start = Math.max(0, last);
        while (start > 0 && last - start < 2 * LONGEST && mayBelong(plain(text.charAt(start)))) {
            start--;
        }
        StringBuilder tail = new StringBuilder();
        for (int i = start; i < Math.min(text.length(), last + 4); i++) {
            tail.append(plain(text.charAt(i)));
        }
        return tail.toString().replace("{,}", ",").replace("\\,", ",").replace(",\\!", ",");
    }

    private static boolean mayBelong(char plain) {
        return Character.isDigit(plain) || IS_JOINER.matches(plain);
    }

    private static char plain(char written) {
        if (written < 0x80) {
            return written;
        } else if (Character.isDigit(written)) {
            return Character.forDigit(Character.digit(written, 10), 10);
        } else if (written >= '！' && written <= '～') {
            return (char) (written - FULL_WIDTH_OFFSET);
        } else if (GROUPING_SPACES.indexOf(written) >= 0) {
            return ',';
        }
        return written == '−' || written == '–' || written == '‑' ? '-' : written;
    }

    private static Optional<BigDecimal> magnitude(Matcher number) {
        String amount = number.group("amount");
        if (amount != null) {
            return Optional.of(sum(amount.replace(",", "")));
        }
        BigDecimal under = new BigDecimal(number.group("under"));
        return under.signum() == 0
                ? Optional.empty()
                : Optional.of(new BigDecimal(number.group("over")).divide(under, MathContext.DECIMAL128));
    }

    /** Adds up 1億2千500万: hundreds and thousands make a section, which the next myriad multiplies. */
    private static BigDecimal sum(String amount) {
        BigDecimal total = BigDecimal.ZERO;
        BigDecimal section = BigDecimal.ZERO;
        int largest = 0;
        int from = 0;
        for (int at; (at = IS_UNIT.indexIn(amount, from)) >= 0; from = at + 1) {
            BigDecimal digits = digits(amount.substring(from, at));
            int power = UNIT_POWERS[UNITS.indexOf(amount.charAt(at))];
            if (power < MYRIAD) {
                section = section.add(digits.scaleByPowerOfTen(power));
            } else {
                section = section.add(digits);
                total = power > largest
                        ? total.add(section).scaleByPowerOfTen(power)
                        : total.add(section.scaleByPowerOfTen(power));
                largest = Math.max(largest, power);
                section = BigDecimal.ZERO;
            }
        }
        return total.add(section).add(digits(amount.substring(from)));
    }

    private static BigDecimal digits(String decimal) {
        return decimal.isEmpty() ? BigDecimal.ZERO : new BigDecimal(decimal);
    }
}
