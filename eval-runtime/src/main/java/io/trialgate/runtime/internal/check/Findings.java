package io.trialgate.runtime.internal.check;

import com.google.common.collect.MinMaxPriorityQueue;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.health.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Counts every finding, and keeps the first of each kind in an order that does not depend on threads. Thread-safe. */
final class Findings {
    private static final int MAX_LISTED = 20_000;
    private static final Comparator<Finding> ORDER = Comparator.comparing(Finding::isAccepted)
            .thenComparing(Finding::suite, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
            .thenComparingInt(finding -> finding.location().line())
            .thenComparing(Finding::caseId, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
            .thenComparing(Finding::detail);

    private final Map<Check, Group> groups = new EnumMap<>(Check.class);

    private static final class Group {
        final Queue<Finding> first =
                MinMaxPriorityQueue.orderedBy(ORDER).maximumSize(MAX_LISTED).create();
        long open;
        long accepted;
    }

    synchronized void add(Finding finding) {
        Group group = groups.computeIfAbsent(finding.check(), unused -> new Group());
        group.open += finding.isAccepted() ? 0 : 1;
        group.accepted += finding.isAccepted() ? 1 : 0;
        group.first.add(finding);
    }

    synchronized List<CheckReport.Group> groups() {
        List<CheckReport.Group> all = new ArrayList<>();
        groups.forEach((check, group) -> all.add(new CheckReport.Group(
                check,
                group.open,
                group.accepted,
                group.first.stream().sorted(ORDER).toList())));
        return all;
    }
}
