package io.trialgate.runtime;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.store.StoredRun;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which of a run's trials to read. By default, all of them. */
public final class TrialFilter {
    private final Set<String> suites = new HashSet<>();
    private BiPredicate<CaseLabel, Trial> trials = (label, trial) -> true;
    private boolean restrictedText;

    /** Only the trials of this suite, and of any others that are named. A name that the run does not have is refused. */
    public TrialFilter suite(String name) {
        suites.add(name);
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
        List<String> known = run.record().plans().stream().map(SuitePlan::name).toList();
        for (String name : suites) {
            if (!known.contains(name)) {
                throw new InvalidInputException(Words.unknown("suite", name, known));
            }
        }
        return new StoredTrials(run, suites.isEmpty() ? known::contains : Set.copyOf(suites)::contains, restrictedText)
                .read((batch, label, trial) -> trials.test(label, trial));
    }
}
