package io.trialgate.runtime.internal.check;

import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.health.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Counts every finding, and keeps the first of each kind in an order that no thread decides. Thread-safe. */
final class Findings {
    private static final int MOST_LISTED = 20_000;
    private static final Comparator<Finding> ORDER = Comparator.comparing(Finding::isAccepted)
            .thenComparing(Finding::suite, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
            .thenComparingInt(finding -> finding.location().line())
            .thenComparing(Finding::caseId, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
            .thenComparing(Finding::detail);

    private final Map<Check, Pile> piles = new EnumMap<>(Check.class);

    private static final class Pile {
        final PriorityQueue<Finding> lastFirst = new PriorityQueue<>(ORDER.reversed());
        long open;
        long accepted;
    }

    synchronized void add(Finding finding) {
        Pile pile = piles.computeIfAbsent(finding.check(), unused -> new Pile());
        pile.open += finding.isAccepted() ? 0 : 1;
        pile.accepted += finding.isAccepted() ? 1 : 0;
        if (pile.lastFirst.size() < MOST_LISTED) {
            pile.lastFirst.add(finding);
        } else if (ORDER.compare(finding, pile.lastFirst.element()) < 0) {
            pile.lastFirst.remove();
            pile.lastFirst.add(finding);
        }
    }

    synchronized List<CheckReport.Group> groups() {
        List<CheckReport.Group> groups = new ArrayList<>();
        piles.forEach((check, pile) -> groups.add(new CheckReport.Group(
                check,
                pile.open,
                pile.accepted,
                pile.lastFirst.stream().sorted(ORDER).toList())));
        return groups;
    }
}
