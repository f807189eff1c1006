package io.trialgate.cli;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/** Times as the command reads and prints them, which is in UTC. */
final class Times {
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

    /** To the second. */
    static String format(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
