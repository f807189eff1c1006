package io.trialgate.runtime;

import io.trialgate.domain.TrialRecord;
import java.util.List;
import java.util.Optional;

/**
 * One case of a run, with its text.
 *
 * @param trials all of its trials, in order
 * @param baseline its trials in {@link Run#baseline}; empty unless that is a readable run in this store with the same case, and this
 *     run's text is shown
 * @param regressed true if it did worse than in the baseline
 */
public record CaseDetail(List<TrialRecord> trials, List<TrialRecord> baseline, boolean regressed) {
    public CaseDetail {
        trials = List.copyOf(trials);
        baseline = List.copyOf(baseline);
    }

    /** The trial with this number, from 1. */
    public Optional<TrialRecord> trial(int number) {
        return trials.stream().filter(each -> each.trial().number() == number).findFirst();
    }
}
