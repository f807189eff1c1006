package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;

/** A case with every one of its planned trials, in order: the unit of all statistics. */
public record CaseResult(CaseLabel label, List<Trial> trials) {
    public CaseResult {
        trials = List.copyOf(trials);
        checkArgument(!trials.isEmpty(), "a case has at least one trial");
    }

    /** True unless one of its trials is {@code not_run}. */
    public boolean ranInFull() {
        return trials.stream().noneMatch(trial -> trial.status() == Status.NOT_RUN);
    }

    public boolean hasCriticalFailure() {
        return trials.stream().anyMatch(this::isCriticalFailure);
    }

    /** True if this trial of the case fails the gate whatever the rules say. */
    public boolean isCriticalFailure(Trial trial) {
        return label.critical()
                ? trial.status().isFailure()
                : !trial.violations().isEmpty();
    }
}
