package io.trialgate.cli;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as the command reads and prints them, which is in UTC. */
final class Times {
    private static final Pattern LENGTH =
            Pattern.compile("(\\d{1,6}) ?([smhdwy]|(?:second|minute|hour|day|week|year)s?)");

    private Times() {}

    /** An option's value: an ISO instant, or a date, which stands for its start. */
    static Instant parse(String option, String text) {
        try {
            return text.contains("T")
                    ? OffsetDateTime.parse(text).toInstant()
                    : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeParseException e) {
            throw new InvalidInputException(
                    option + " takes a date such as 2030-12-31, or an instant such as 2030-12-31T09:00:00Z, not "
                            + Words.quote(text));
        }
    }

    /** An option's value: a number with a unit from seconds to years, such as 30d. A year has 365 days. */
    static Duration parseLength(String option, String text) {
        Matcher length = LENGTH.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!length.matches()) {
            throw new InvalidInputException(option
                    + " takes a time with its unit, such as 90s, 15m, 12h, 30d, 8w or 1y, not " + Words.quote(text));
        }
        Duration unit = switch (length.group(2).charAt(0)) {
            case 's' -> Duration.ofSeconds(1);
            case 'm' -> Duration.ofMinutes(1);
            case 'h' -> Duration.ofHours(1);
            case 'd' -> Duration.ofDays(1);
            case 'w' -> Duration.ofDays(7);
            default -> Duration.ofDays(365);
        };
        return unit.multipliedBy(Long.parseLong(length.group(1)));
    }

    /** To the second. */
    static String format(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
