package io.trialgate.runtime;

import io.trialgate.domain.TrialRecord;
import java.util.List;

/** A case in one of several runs. */
public final class CaseInRun {
    private final History.Entry run;
    private final List<TrialRecord> trials;

    CaseInRun(History.Entry run, List<TrialRecord> trials) {
        this.run = run;
        this.trials = List.copyOf(trials);
    }

    /** The run, which may be damaged. */
    public History.Entry run() {
        return run;
    }

    /** The case's trials; empty if the run is damaged, or does not have the case. */
    public List<TrialRecord> trials() {
        return trials;
    }
}
