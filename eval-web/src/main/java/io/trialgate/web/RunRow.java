package io.trialgate.web;

import io.trialgate.domain.Status;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.pages.RunSummary;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Run;
import java.util.ArrayList;
import java.util.List;

/** What lists and headers say of a run. */
final class RunRow {
    private RunRow() {}

    static String idOf(History.Entry entry) {
        return entry instanceof History.Listed listed ? listed.run().id() : ((History.Damaged) entry).id();
    }

    /** The ways in which it is not an ordinary, whole run. */
    static List<String> tags(Run run) {
        List<String> tags = new ArrayList<>();
        if (run.isTry()) {
            tags.add("try");
        } else if (run.outcome().partial()) {
            tags.add("partial");
        }
        if (run.hasEnded() && run.stopped().isPresent()) {
            tags.add("unfinished");
        }
        if (run.outcome().isEarly()) {
            tags.add("quick");
        }
        if (run.details().variant()) {
            tags.add("variant");
        }
        run.regradeOf().ifPresent(source -> tags.add("regrade"));
        return tags;
    }

    /** The share of trials that passed, as the width of a bar. */
    static String passedWidth(Outcome outcome) {
        return 100.0 * RunSummary.passed(outcome) / Math.max(1, RunSummary.trials(outcome)) + "%";
    }

    /** How many trials have been run so far. */
    static long done(Outcome outcome) {
        return outcome.suites().stream()
                .mapToLong(
                        suite -> suite.figures().trialCount() - suite.figures().count(Status.NOT_RUN))
                .sum();
    }
}
