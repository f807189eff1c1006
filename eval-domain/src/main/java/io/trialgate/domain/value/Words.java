package io.trialgate.domain.value;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Formats numbers, names and suggestions for messages. */
public final class Words {
    private static final int MAX_QUOTE_LENGTH = 80;
    private static final int MAX_NAME_LENGTH = 64;

    private Words() {}

    /** How a constant is spelt in files and output, such as {@code target_error}. */
    public static String of(Enum<?> constant) {
        return Ascii.toLowerCase(constant.name());
    }

    /** The constant that is spelt so, ignoring case. */
    public static <E extends Enum<E>> Optional<E> constant(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(each -> Ascii.equalsIgnoreCase(each.name(), word))
                .findFirst();
    }

    /** Like {@link #constant}, but throws an {@link IllegalArgumentException} that names the nearest one. */
    public static <E extends Enum<E>> E requireConstant(Class<E> type, String what, String word) {
        return constant(type, word)
                .orElseThrow(() -> new IllegalArgumentException(unknown(
                        what,
                        word,
                        Arrays.stream(type.getEnumConstants()).map(Words::of).toList())));
    }

    /** Such as "1 case" or "1,319 cases". */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** With thousands commas, in every locale. */
    public static String number(long number) {
        // Not String.format, whose first use slows the command's start.
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int place = digits.length() - 3; place > (number < 0 ? 1 : 0); place -= 3) {
            digits.insert(place, ',');
        }
        return digits.toString();
    }

    /** With no exponent, and no zeros after the last decimal. */
    public static String decimal(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    /** As an eval file spells it: {@code 500ms}, {@code 30s} or {@code 2m}. */
    public static String time(Duration time) {
        long millis = time.toMillis();
        if (millis % 1000 != 0 || millis == 0) {
            return millis + "ms";
        }
        return millis % 60_000 == 0 ? time.toMinutes() + "m" : time.toSeconds() + "s";
    }

    /** The text in quotes on one line, cut short if it is long. */
    public static String quote(String text) {
        return Value.of(shorten(text, MAX_QUOTE_LENGTH)).toString();
    }

    /** At most {@code most} characters and an ellipsis, never cutting a surrogate pair. */
    public static String shorten(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(most - 1)) ? most - 1 : most) + "…";
    }

    /** Such as "unknown key 'gradres'; did you mean 'graders'?", or with the known names if none is near. */
    public static String unknown(String what, String name, Collection<String> known) {
        String hint = nearest(name, known)
                .map(near -> "; did you mean '" + near + "'?")
                .orElseGet(() -> known.isEmpty()
                        ? ""
                        : "; known: " + known.stream().sorted().limit(60).collect(joining(", ")));
        return "unknown " + what + " '" + shorten(name, MAX_NAME_LENGTH) + "'" + hint;
    }

    /** Returns the known name that this one most likely misspells. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        int tolerated = Math.max(1, name.length() / 3);
        return name.length() > MAX_NAME_LENGTH
                ? Optional.empty()
                : known.stream()
                        .filter(each -> typos(name, each) <= tolerated)
                        .min(Comparator.<String>comparingInt(each -> typos(name, each))
                                .thenComparing(each -> each));
    }

    /** Counts the typos between two names, ignoring case. Two swapped letters are one typo. */
    public static int typos(String first, String second) {
        String a = Ascii.toLowerCase(first);
        String b = Ascii.toLowerCase(second);
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
