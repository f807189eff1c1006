package io.trialgate.testkit;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds which of a suite's cases caused a decision that is not a pass. */
final class GateReasons {
    private final List<Reason> open;
    private final Set<String> named = new HashSet<>();

    GateReasons(Outcome outcome, String suite) {
        open = outcome.reasons().stream()
                .filter(reason -> reason.decision() != Decision.PASS)
                .filter(reason -> reason.suite() == null || suite.equals(reason.suite()))
                .toList();
        open.forEach(reason -> named.addAll(reason.cases().first()));
    }

    boolean names(String id) {
        return named.contains(id);
    }

    Optional<String> reasonAgainst(CaseTrials each) {
        return open.stream()
                .filter(reason -> concerns(reason, each))
                .map(Reason::text)
                .findFirst();
    }

    private static boolean concerns(Reason reason, CaseTrials each) {
        List<String> first = reason.cases().first();
        if (first.contains(each.id())) {
            return true;
        }
        // A reason names only its first cases. Beyond them, any case of the sort that it counts may be one.
        return reason.cases().count() > first.size()
                && (reason.topic() != Reason.Topic.CRITICAL || each.isCritical())
                && reason.remedy() == (each.failed() ? Reason.Remedy.READ_FAILURES : Reason.Remedy.READ_UNRESOLVED);
    }
}
