package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a date in any spelling that can mean only one day. */
final class Dates {
    private static final String TIME = "(?:,?[t ]\\s*\\d{1,2}:\\d\\d.*)?";
    private static final String GAP = "[-/.,\\s年月]+";
    private static final Pattern WEEKDAY = Pattern.compile("^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\s+");
    private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)");
    private static final String PART = "(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?";
    private static final Pattern PARTS = Pattern.compile(PART + GAP + PART + GAP + PART + "[日.]?" + TIME);

    private Dates() {}

    static LocalDate parse(Value value) {
        String text = WEEKDAY.matcher(Texts.normalized(value.text(), Normalizer.Form.NFKC)
                        .strip()
                        .toLowerCase(Locale.ROOT))
                .replaceFirst("");
        Matcher date = (text.length() == 8 && text.matches("\\d+") ? COMPACT : PARTS).matcher(text);
        if (!date.matches()) {
            throw refuse(
                    value,
                    text.matches("\\d{5}(\\.\\d+)?") ? "looks like a spreadsheet's day number" : "is not a date");
        }
        try {
            return resolve(date.group(1), date.group(2), date.group(3), value);
        } catch (DateTimeException | NumberFormatException e) {
            throw refuse(value, "is not a day in the calendar");
        }
    }

    private static LocalDate resolve(String first, String second, String third, Value value) {
        if (first.matches("\\d{4}")) {
            return LocalDate.of(Integer.parseInt(first), month(second), Integer.parseInt(third));
        } else if (!third.matches("\\d{4}")) {
            throw refuse(value, "is ambiguous, since its year does not have four digits");
        }
        boolean monthFirst = isWord(first) || (!isWord(second) && month(second) > 12);
        if (!monthFirst && !isWord(second) && month(first) <= 12 && month(first) != month(second)) {
            throw refuse(value, "is ambiguous, since either the day or the month may come first");
        }
        return LocalDate.of(
                Integer.parseInt(third),
                month(monthFirst ? first : second),
                Integer.parseInt(monthFirst ? second : first));
    }

    private static boolean isWord(String part) {
        return Character.isLetter(part.charAt(0));
    }

    private static int month(String part) {
        for (Month month : Month.values()) {
            if (Words.of(month).startsWith(part)) {
                return month.getValue();
            }
        }
        return Integer.parseInt(part);
    }

    private static IllegalArgumentException refuse(Value value, String cause) {
        return new IllegalArgumentException(
                Words.quote(value.text()) + " " + cause + "; write year-month-day, such as 2027-03-31");
    }
}
