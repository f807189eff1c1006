package io.trialgate.adapters.file.workbook;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes a count of days as 2027-03-25, 14:30 or both, since the way a sheet shows a date depends on the computer. */
final class DateFormat implements CellFormat {
    private static final Pattern NOT_A_PART = Pattern.compile("general|am/pm|\\[(?![hms]+])[^]]*]");
    private static final LocalDate DAY_0_OF_1900 = LocalDate.of(1899, 12, 30);
    private static final LocalDate DAY_0_OF_1904 = LocalDate.of(1904, 1, 1);

    /** Excel counts a 29 February 1900 that never was, so programs disagree on the days before this one. */
    private static final int MARCH_1900 = 61;

    private static final int YEAR_10000 = 2_958_466;

    private final String parts;
    private final boolean from1904;

    DateFormat(String shape, boolean from1904) {
        this.parts = partsOf(shape);
        this.from1904 = from1904;
    }

    static boolean fits(String shape) {
        String parts = partsOf(shape);
        return parts.matches(".*[ymdhs].*") && !parts.replaceAll("s]?\\.0+", "").matches(".*[0#?].*");
    }

    @Override
    public Cell read(BigDecimal number) {
        double days = number.doubleValue();
        boolean showsTime = shows("h") || shows("s") || shows("[");
        boolean showsDate = shows("y") || shows("d") || !showsTime;
        if (days < (showsDate && !from1904 ? MARCH_1900 : 0) || days >= YEAR_10000) {
            return Cell.unusable(
                    number.toString(),
                    "is formatted as a date or time, but is negative, before March 1900 or after 9999; change its"
                            + " format, or enter it as text");
        }
        Duration time = Duration.ofMillis(Math.round(days * Duration.ofDays(1).toMillis()));
        if (!showsDate && (shows("[") || time.toDays() < MARCH_1900)) {
            return shows("[") || time.toDays() == 0
                    ? Cell.of(clock(time))
                    : Cell.doubtful(clock(time), "holds 24 hours or more but shows less, and all are read");
        }
        String date = (from1904 ? DAY_0_OF_1904 : DAY_0_OF_1900)
                .plusDays(time.toDays())
                .toString();
        Duration ofDay = time.minusDays(time.toDays());
        String text = showsTime || !ofDay.isZero() ? date + " " + clock(ofDay) : date;
        if (showsDate && !(shows("y") && shows("d"))) {
            return Cell.unusable(
                    text,
                    "is a date that shows no year or no day, which a spreadsheet makes of entries such as 1/2 or 3-4;"
                            + " format it as a whole date, or as Text and enter it again");
        }
        return showsDate && (showsTime || ofDay.isZero())
                ? Cell.of(text)
                : Cell.doubtful(text, "holds a date and a time but shows only one, and both are read");
    }

    private String clock(Duration time) {
        String text = String.format(Locale.ROOT, "%02d:%02d", time.toHours(), time.toMinutesPart());
        if (shows("s") || time.toSecondsPart() > 0 || time.toMillisPart() > 0) {
            text += String.format(Locale.ROOT, ":%02d", time.toSecondsPart());
        }
        return time.toMillisPart() > 0 ? text + String.format(Locale.ROOT, ".%03d", time.toMillisPart()) : text;
    }

    private boolean shows(String part) {
        return parts.contains(part);
    }

    private static String partsOf(String shape) {
        return NOT_A_PART.matcher(shape).replaceAll("");
    }
}
