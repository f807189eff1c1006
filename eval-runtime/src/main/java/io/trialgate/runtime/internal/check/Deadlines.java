package io.trialgate.runtime.internal.check;

import io.trialgate.domain.health.Check;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.LoadedSuite;
import java.time.LocalDate;

/** Finds reviews and retention periods whose last day has passed. */
final class Deadlines implements Inspection {
    private final Checkup checkup;
    private final LocalDate today;

    Deadlines(Checkup checkup) {
        this.checkup = checkup;
        this.today = checkup.today();
    }

    @Override
    public void inspect(Specimen specimen) {
        LocalDate due = specimen.testCase().governance().reviewDate();
        if (due != null && due.isBefore(today)) {
            checkup.found(Check.REVIEW_OVERDUE, specimen.site(), "its review was due on " + due);
        }
    }

    @Override
    public void finish() {
        for (LoadedSuite suite : checkup.eval().suites()) {
            Value until = suite.about().get("provenance").get("retain_until");
            if (until.isText() && LocalDate.parse(until.text()).isBefore(today)) {
                checkup.found(Check.RETENTION_EXPIRED, Site.of(suite), "it was to be kept until " + until.text());
            }
        }
    }
}
