package io.trialgate.testkit;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Case;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The trials of one case, of which those that did not pass are kept. */
final class CaseTrials {
    private static final int MOST_EXPLAINED = 5;

    private final String id;
    private final List<TrialRecord> open = new ArrayList<>();
    private int count;

    CaseTrials(String id) {
        this.id = id;
    }

    void add(TrialRecord trial) {
        count++;
        if (trial.status() != Status.PASSED) {
            open.add(trial);
        }
    }

    String id() {
        return id;
    }

    boolean passed() {
        return open.isEmpty();
    }

    boolean failed() {
        return open.stream().anyMatch(trial -> trial.status().isFailure());
    }

    boolean isCritical() {
        return open.stream()
                .anyMatch(each ->
                        each.label().critical() || !each.trial().violations().isEmpty());
    }

    /** Why the case did not pass, failures first. */
    String explanation() {
        String tally = count == 1 ? "" : open.size() + " of " + count + " trials did not pass\n";
        return open.stream()
                .sorted(Comparator.comparing(trial -> trial.status().isUnresolved()))
                .limit(MOST_EXPLAINED)
                .map(CaseTrials::explain)
                .collect(joining("\n", tally, ""));
    }

    private static String explain(TrialRecord trial) {
        String cause = trial.name() + ": " + trial.cause();
        Case testCase = trial.testCase();
        // A grader that says what it expected has chosen what to quote: one that finds secrets quotes nothing.
        if (testCase == null
                || trial.trial().grades().stream()
                        .anyMatch(each -> each.grade().reason().startsWith("expected "))) {
            return cause;
        }
        return cause + line("expected", testCase.expected()) + line("found", trial.output());
    }

    private static String line(String label, Value value) {
        return value.isMissing() ? "" : "\n  " + label + ": " + Words.quote(value.text());
    }
}
