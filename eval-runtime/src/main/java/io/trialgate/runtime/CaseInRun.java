package io.trialgate.runtime;

import io.trialgate.domain.TrialRecord;
import java.util.List;

/**
 * A case in one of several runs.
 *
 * @param trials empty if the run is damaged, or does not have the case
 */
public record CaseInRun(History.Entry run, List<TrialRecord> trials) {
    public CaseInRun {
        trials = List.copyOf(trials);
    }
}
