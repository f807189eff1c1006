package io.trialgate.runtime;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.store.StoredRun;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which of a run's trials to read. By default, all of them. */
public final class TrialFilter {
    private Predicate<String> suites = suite -> true;
    private BiPredicate<CaseLabel, Trial> trials = (label, trial) -> true;
    private boolean restrictedText;

    /** Only the trials of this suite. */
    public TrialFilter suite(String name) {
        suites = suites.and(name::equals);
        return this;
    }

    /** Only the trials of these cases. */
    public TrialFilter cases(Predicate<CaseLabel> wanted) {
        return trials((label, trial) -> wanted.test(label));
    }

    /** Only the trials that ended so. */
    public TrialFilter status(Predicate<Status> wanted) {
        return trials((label, trial) -> wanted.test(trial.status()));
    }

    /** Shows the text of restricted cases too. A holdout's text is never shown. */
    public TrialFilter withRestrictedText() {
        restrictedText = true;
        return this;
    }

    TrialFilter trials(BiPredicate<CaseLabel, Trial> wanted) {
        trials = trials.and(wanted);
        return this;
    }

    Stream<TrialRecord> read(StoredRun run) {
        return new StoredTrials(run, suites, restrictedText).read((batch, label, trial) -> trials.test(label, trial));
    }
}
