package io.trialgate.web;

import com.google.common.collect.Lists;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Value;
import io.trialgate.pages.Display;
import io.trialgate.runtime.CaseInRun;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A case in one run, and how it differs from the runs before.
 *
 * @param trials empty if the run does not have the case
 * @param changes such as "Began to fail"
 */
record CaseHistoryRow(Run run, List<TrialRecord> trials, List<String> changes) {

    /** A step for each readable run. Both lists are newest first. */
    static List<CaseHistoryRow> of(List<CaseInRun> runs) {
        List<CaseHistoryRow> steps = new ArrayList<>();
        CaseHistoryRow lastSeen = null;
        CaseHistoryRow lastSettled = null;
        for (CaseInRun each : Lists.reverse(runs)) {
            if (each.run() instanceof History.Listed listed) {
                CaseHistoryRow step = new CaseHistoryRow(listed.run(), each.trials(), List.of());
                steps.add(new CaseHistoryRow(step.run, step.trials, step.changesSince(lastSeen, lastSettled)));
                lastSeen = step.trials.isEmpty() ? lastSeen : step;
                lastSettled = step.isSettled() ? step : lastSettled;
            }
        }
        return Lists.reverse(steps);
    }

    boolean fails() {
        return trials.stream().anyMatch(trial -> trial.status().isFailure());
    }

    /** Whether it failed or passed, whatever its unresolved trials would have done. */
    boolean isSettled() {
        return fails() || (!trials.isEmpty() && trials.stream().allMatch(trial -> trial.status() == Status.PASSED));
    }

    /** The trial that says most: the first that did not pass, or else the first. */
    Optional<TrialRecord> representativeTrial() {
        return trials.stream()
                .filter(trial -> trial.status() != Status.PASSED)
                .findFirst()
                .or(() -> trials.stream().findFirst());
    }

    String excerpt() {
        return representativeTrial().map(Display::excerpt).orElse("");
    }

    long passed() {
        return trials.stream().filter(trial -> trial.status() == Status.PASSED).count();
    }

    private List<String> changesSince(@Nullable CaseHistoryRow seen, @Nullable CaseHistoryRow settled) {
        List<String> found = new ArrayList<>();
        if (settled != null && isSettled() && settled.fails() != fails()) {
            found.add(fails() ? "Began to fail" : "Began to pass");
        }
        if (seen != null && !trials.isEmpty()) {
            if (!seen.trials
                    .get(0)
                    .label()
                    .content()
                    .equals(trials.get(0).label().content())) {
                found.add("Its content changed");
            }
            if (!seen.graders().equals(graders())) {
                found.add("Its graders changed");
            }
        }
        return found;
    }

    private Value graders() {
        return run.manifest().evaluator().get("suites").get(trials.get(0).suite());
    }
}
