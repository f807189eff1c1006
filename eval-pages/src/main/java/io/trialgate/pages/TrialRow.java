package io.trialgate.pages;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Words;

/**
 * A trial as the page's table shows it. It holds only text that was cut to size.
 *
 * @param size about how many characters it adds to the page
 */
record TrialRow(
        TrialSelection.Pick pick,
        CaseLabel label,
        Status status,
        String excerpt,
        String effort,
        TrialBody body,
        int size) {
    private static final int MAX_TEXT = 60_000;

    private static final int MARKUP = 400;

    static TrialRow of(TrialSelection.Pick pick, TrialRecord record, Previews previews) {
        TextBudget budget = new TextBudget(MAX_TEXT);
        TrialBody body = TrialBody.of(record, budget, previews);

        return new TrialRow(
                pick,
                record.label(),
                record.status(),
                Display.excerpt(record),
                Measurements.effort(record.trial()),
                body,
                budget.used() + MARKUP);
    }

    String anchor() {
        return "trial-" + pick.position();
    }

    String tone() {
        return Display.tone(status);
    }

    /** The words that the status filter matches. */
    String marks() {
        return Words.of(status)
                + (status.isUnresolved() ? " unresolved" : status.isFailure() ? " failing" : "")
                + (pick.regressed() ? " regressed" : "")
                + (isCritical() && status.isFailure() ? " critical" : "");
    }

    boolean isCritical() {
        return label.critical() || pick.tier() == TrialSelection.Tier.CRITICAL;
    }
}
