package io.trialgate.ports;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the single values of options. Each method rejects a bad one with an {@link IllegalArgumentException}. */
public final class Scalars {
    private static final Duration MAX_TIME = Duration.ofDays(36_525);
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|h)");
    private static final Map<String, Integer> MILLIS = Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);
    private static final int MAX_EXPONENT = 400;

    private Scalars() {}

    public static String text(Spec field) {
        if (field.value().isList() || field.value().isObject() || field.value().isAbsent()) {
            throw expected("text", field);
        }
        return field.text();
    }

    static boolean flag(Spec field) {
        return switch (field.text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw expected("true or false", field);
        };
    }

    static int integer(Spec field, int least, int most) {
        String wanted = "a whole number from " + Words.number(least) + " to " + Words.number(most);
        BigDecimal number = number(field, wanted, BigDecimal.valueOf(least), BigDecimal.valueOf(most));
        if (number.stripTrailingZeros().scale() > 0) {
            throw expected(wanted, field);
        }
        return number.intValue();
    }

    static BigDecimal amount(Spec field) {
        return number(
                field, "a number that is 0 or more", BigDecimal.ZERO, BigDecimal.ONE.scaleByPowerOfTen(MAX_EXPONENT));
    }

    static BigDecimal rate(Spec field) {
        return number(field, "a rate from 0 to 1, such as 0.9", BigDecimal.ZERO, BigDecimal.ONE);
    }

    static Duration duration(Spec field) {
        Matcher time = DURATION.matcher(field.text());
        double millis = time.matches()
                ? new BigDecimal(time.group(1))
                        .multiply(BigDecimal.valueOf(requireNonNull(MILLIS.get(time.group(2)))))
                        .doubleValue()
                : 0;
        if (millis > MAX_TIME.toMillis()) {
            throw expected("a time of at most 100 years", field);
        } else if (millis < 1) {
            throw expected("a time with its unit, such as 500ms, 30s or 2m", field);
        }
        return Duration.ofMillis((long) millis);
    }

    static <E extends Enum<E>> E choice(Spec field, Class<E> type) {
        return Words.requireConstant(type, "value", field.text());
    }

    private static BigDecimal number(Spec field, String wanted, BigDecimal least, BigDecimal most) {
        BigDecimal number;
        try {
            number = new BigDecimal(field.text().strip());
        } catch (NumberFormatException e) {
            throw expected(wanted, field);
        }
        if (number.scale() > MAX_EXPONENT || number.compareTo(least) < 0 || number.compareTo(most) > 0) {
            throw expected(wanted, field);
        }
        return number;
    }

    private static IllegalArgumentException expected(String wanted, Spec field) {
        String found = field.value().isText() ? Words.quote(field.text()) : Words.shorten(field.text(), 60);
        return new IllegalArgumentException("expected " + wanted + ", found " + found);
    }
}
