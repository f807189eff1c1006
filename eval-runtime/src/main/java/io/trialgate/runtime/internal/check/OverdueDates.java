package io.trialgate.runtime.internal.check;

import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.health.Check;
import io.trialgate.runtime.internal.load.LoadedSuite;
import java.time.LocalDate;

/** Finds reviews and retention periods whose last day has passed. */
final class OverdueDates implements Inspection {
    private final CheckContext context;
    private final LocalDate today;

    OverdueDates(CheckContext context) {
        this.context = context;
        this.today = context.today();
    }

    @Override
    public void inspect(InspectedCase inspected) {
        LocalDate due = inspected.testCase().governance().reviewDate();
        if (due != null && due.isBefore(today)) {
            context.found(Check.REVIEW_OVERDUE, inspected.subject(), "its review was due on " + due);
        }
    }

    @Override
    public void finish() {
        for (LoadedSuite suite : context.eval().suites()) {
            if (SuiteGovernance.hasExpired(suite.about(), context.now())) {
                context.found(
                        Check.RETENTION_EXPIRED,
                        FindingSubject.of(suite),
                        "it was to be kept until "
                                + SuiteGovernance.retainUntil(suite.about()).orElseThrow());
            }
        }
    }
}
