package io.trialgate.runtime;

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
final class Examples {
    private final Run run;
    private final int most;
    private final Map<List<String>, TrialRecord> picked = new LinkedHashMap<>();

    private Examples(Run run, int most) {
        this.run = run;
        this.most = most;
    }

    static List<TrialRecord> of(Run run, int most) {
        Examples examples = new Examples(run, most);
        List<Reason> open = run.outcome().reasons().stream()
                .filter(reason -> reason.decision() != Decision.PASS)
                .sorted(Comparator.comparing(Reason::decision))
                .toList();
        for (Reason reason : open) {
            boolean unresolved = reason.remedy() == Reason.Remedy.READ_UNRESOLVED;
            if (unresolved || reason.remedy() == Reason.Remedy.READ_FAILURES) {
                examples.pick(reason, unresolved ? Status::isUnresolved : Status::isFailure);
            }
        }
        return List.copyOf(examples.picked.values());
    }

    private void pick(Reason reason, Predicate<Status> status) {
        Set<String> ids = new HashSet<>(reason.cases().first());
        TrialFilter filter = new TrialFilter().status(status).cases(label -> ids.contains(label.id()));
        if (reason.suite() != null) {
            filter.suite(reason.suite());
        }
        Iterator<TrialRecord> trials = run.trials(filter).iterator();
        while (picked.size() < most && !ids.isEmpty() && trials.hasNext()) {
            TrialRecord trial = trials.next();
            picked.putIfAbsent(List.of(trial.suite(), trial.label().id()), trial);
            ids.remove(trial.label().id());
        }
    }
}
