package io.trialgate.pages;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** How every page words and colours a time, a decision and a status. A tone is a CSS class. */
public final class Display {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "d MMMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private static final int MAX_EXCERPT_LENGTH = 160;

    private Display() {}

    public static String time(Instant time) {
        return TIME.format(time);
    }

    public static String tone(Decision decision) {
        return decision == Decision.INCONCLUSIVE ? "open" : Words.of(decision);
    }

    public static String tone(Status status) {
        return status.isUnresolved() ? "open" : status.isFailure() ? "fail" : "pass";
    }

    public static String status(Status status) {
        return Words.of(status).replace('_', ' ');
    }

    /** The start of a passed trial's output, or of why another did not pass. */
    public static String excerpt(TrialRecord trial) {
        return Words.shorten(
                trial.status() == Status.PASSED ? trial.output().text() : trial.cause(), MAX_EXCERPT_LENGTH);
    }
}
