package io.trialgate.grader.deterministic;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The notations of a number, as a grammar over the shapes of {@link NumberWords}, and their values. */
final class Numeral {
    static final int MAX_LENGTH = 1000;

    /** Two different fractions whose terms are no longer than this differ within the digits that a quotient keeps. */
    private static final int MAX_TERM_LENGTH = 16;

    private static final int MAX_EXPONENT = 9999;
    private static final long MYRIAD = 10_000;

    private static final Pattern NUMBER = Pattern.compile("(?=[-+m9kKF])(?<sign>[-+m] ?)?(?:"
            + "(?<fraction>(?<whole>9(?: & | ?(?=F)| ))?(?:F\\{ ?-?9 ?\\}\\{ ?-?9 ?\\}|9 ?/ ?9))"
            + "|(?<inverted>[9kK]++P ?[9kK]++)"
            + "|(?<power>(?:9 ?\\* ?)?9\\^(?:\\{ ?[-+]?9 ?\\}|\\([-+]?9\\)|[-+]?9))"
            + "|(?<myriads>(?:9 ?|k*+)K(?:K| ?(?:9|k++) ?(?=K))*+(?: ?9|k++)?|k++)"
            + "|9)(?<scale>(?:[- ]?S){0,3})");

    /** Grouped in thousands, or in lakhs as in 1,20,000, or not at all. */
    private static final Pattern DECIMAL = Pattern.compile(
            "(?:[1-9]\\d{0,2}(?:,\\d{3})++|[1-9]\\d?(?:,\\d\\d){1,8},\\d{3}"
                    + "|\\d*+)(?:\\.\\d*+)?(?:[eE][-+−]?\\d{1,4}|(?<=\\.\\d{0,16})\\\\[a-z]++\\{(?<repeating>\\d++)\\})?");

    private final NumberTokens tokens;
    private final Matcher match;

    private Numeral(NumberTokens tokens, Matcher match) {
        this.tokens = tokens;
        this.match = match;
    }

    /** The number that holds this token. */
    static Optional<Numeral> around(NumberTokens tokens, int token) {
        Matcher match = NUMBER.matcher(tokens.shape());
        match.region(tokens.shape().lastIndexOf('w', token) + 1, tokens.shape().length());
        while (match.find() && match.start() <= token) {
            if (match.end() > token) {
                return Optional.of(new Numeral(tokens, match));
            }
        }
        return Optional.empty();
    }

    /** The first token, which may be a sign. */
    int start() {
        return match.start();
    }

    int unsignedStart() {
        return Math.max(match.start(), match.end("sign"));
    }

    int end() {
        return match.end();
    }

    /** The value without the sign, or nothing if the tokens only look like a number, as 42,5 and 1/0 do. */
    Optional<BigDecimal> magnitude() {
        try {
            int end = match.start("scale");
            BigDecimal value = unscaled(unsignedStart(), end);
            for (int i = end; i < end(); i++) {
                value = kind(i) == 'S' ? value.multiply(BigDecimal.valueOf(NumberWords.value(tokens.text(i)))) : value;
            }
            return Optional.of(value);
        } catch (ArithmeticException | NumberFormatException notANumber) {
            return Optional.empty();
        }
    }

    private BigDecimal unscaled(int start, int end) {
        if (match.start("fraction") >= 0) {
            return fraction(start);
        } else if (match.start("inverted") >= 0) {
            int bar = tokens.shape().indexOf('P', start);
            return divide(myriads(bar + 1, end), myriads(start, bar));
        } else if (match.start("power") >= 0) {
            return powerOfTen(start);
        }
        return match.start("myriads") >= 0 ? myriads(start, end) : decimal(start);
    }

    private BigDecimal fraction(int start) {
        int first = nextDigits(Math.max(start, match.end("whole")));
        BigDecimal over = signed(first, start);
        BigDecimal under = signed(nextDigits(first + 1), start);
        if (match.start("whole") < 0) {
            return divide(over, under);
        }
        BigDecimal whole = decimal(start);
        require(whole.scale() == 0 && over.signum() > 0 && over.compareTo(under) < 0);
        return divide(whole.multiply(under).add(over), under);
    }

    private BigDecimal powerOfTen(int start) {
        int base = tokens.shape().indexOf('^', start) - 1;
        int exponent = signed(nextDigits(base + 1), start).intValueExact();
        require(tokens.text(base).equals("10") && exponent >= -MAX_EXPONENT && exponent <= MAX_EXPONENT);
        return (base == start ? BigDecimal.ONE : decimal(start)).scaleByPowerOfTen(exponent);
    }

    /** Reads 1億2千500万 by splitting it at its largest unit: what is before multiplies it, and what is after is added. */
    private BigDecimal myriads(int start, int end) {
        int largest = -1;
        long unit = 0;
        for (int i = start; i < end; i++) {
            if (kind(i) == 'K' && NumberWords.value(tokens.text(i)) >= unit) {
                require(NumberWords.value(tokens.text(i)) > unit);
                largest = i;
                unit = NumberWords.value(tokens.text(i));
            }
        }
        if (largest < 0) {
            return digits(start, end);
        }
        BigDecimal times = largest == start ? BigDecimal.ONE : myriads(start, largest);
        BigDecimal rest = myriads(largest + 1, end);
        // 1万5 is 15,000 in Chinese and 10,005 in Japanese.
        boolean isClipped = unit > 10 && end == largest + 2 && rest.signum() > 0 && rest.compareTo(BigDecimal.TEN) < 0;
        require(!isClipped && rest.compareTo(BigDecimal.valueOf(unit)) < 0);
        require(unit >= MYRIAD || largest <= start + 2);
        return times.multiply(BigDecimal.valueOf(unit)).add(rest);
    }

    private BigDecimal digits(int start, int end) {
        String shape = tokens.shape().substring(start, end).strip();
        if (shape.equals("9")) {
            return decimal(nextDigits(start));
        }
        StringBuilder digits = new StringBuilder();
        for (int i = start; i < end; i++) {
            require(kind(i) != '9');
            digits.append(kind(i) == 'k' ? NumberWords.value(tokens.text(i)) : "");
        }
        // 三四 is "three or four".
        require(digits.length() != 2 || digits.indexOf("0") >= 0);
        return new BigDecimal("0" + digits);
    }

    private BigDecimal signed(int token, int start) {
        return token > start && kind(token - 1) == '-' ? decimal(token).negate() : decimal(token);
    }

    private BigDecimal decimal(int token) {
        String written = tokens.text(token);
        Matcher decimal = DECIMAL.matcher(written);
        require(written.length() <= MAX_LENGTH && decimal.matches());
        String digits = written.replace(",", "").replace('−', '-');
        String repeating = decimal.group("repeating");
        if (repeating == null) {
            return new BigDecimal(digits);
        }
        BigDecimal head = new BigDecimal(digits.substring(0, digits.indexOf('\\')));
        BigDecimal nines = new BigDecimal("9".repeat(repeating.length()));
        return divide(head.multiply(nines).add(new BigDecimal(repeating).movePointLeft(head.scale())), nines);
    }

    private static BigDecimal divide(BigDecimal over, BigDecimal under) {
        require(over.precision() <= MAX_TERM_LENGTH && under.precision() <= MAX_TERM_LENGTH);
        return over.divide(under, MathContext.DECIMAL128);
    }

    private int nextDigits(int from) {
        return tokens.shape().indexOf('9', from);
    }

    private char kind(int token) {
        return tokens.shape().charAt(token);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new NumberFormatException();
        }
    }
}
