package io.trialgate.runtime.internal.records;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Reason;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Picks the trials that best explain a run's outcome, one for each case. */
public final class ExampleTrials {
    private ExampleTrials() {}

    public static List<TrialRecord> of(RunState run, int most) {
        List<Reason> reasons = run.outcome().reasons().stream()
                .filter(reason -> reason.decision() != Decision.PASS)
                .filter(reason -> reason.remedy() == Reason.Remedy.READ_UNRESOLVED
                        || reason.remedy() == Reason.Remedy.READ_FAILURES)
                .sorted(Comparator.comparing(Reason::decision))
                .toList();
        Map<List<String>, TrialRecord> picked = new LinkedHashMap<>();
        for (Reason reason : reasons) {
            Predicate<Status> wanted =
                    reason.remedy() == Reason.Remedy.READ_UNRESOLVED ? Status::isUnresolved : Status::isFailure;
            Set<String> ids = new HashSet<>(reason.cases().first());
            Iterator<TrialRecord> trials = new StoredTrials(
                            run.stored(), suite -> reason.suite() == null || suite.equals(reason.suite()), false)
                    .read((batch, label, trial) -> wanted.test(trial.status()) && ids.contains(label.id()))
                    .iterator();
            while (picked.size() < most && !ids.isEmpty() && trials.hasNext()) {
                TrialRecord trial = trials.next();
                picked.putIfAbsent(List.of(trial.suite(), trial.label().id()), trial);
                ids.remove(trial.label().id());
            }
        }
        return List.copyOf(picked.values());
    }
}
