package io.trialgate.runtime.internal.release;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import io.trialgate.runtime.PruneResult;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.store.Locks;
import io.trialgate.store.PrunedRun;
import io.trialgate.store.PrunedRuns;
import io.trialgate.store.RunOwners;
import io.trialgate.store.RunStore;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Deletes old runs, and keeps a record of each that still counts against its build or its eval. */
public record Pruner(RunStore runStore, Clock clock, PruneRequest request) {
    public PruneResult prune() {
        try (Store.Lock unused = Locks.ofReleases(runStore)) {
            PruneSelection selection = new PruneSelection(runStore, clock, request);
            List<String> ids = selection.chosen().stream()
                    .map(PruneSelection.Summary::id)
                    .sorted()
                    .toList();
            if (!request.dryRun()) {
                PrunedRuns.finish(runStore);
                if (!ids.isEmpty()) {
                    enterAndDelete(selection, ids);
                }
                PrunedRuns.deleteAttachments(runStore);
            }
            return new PruneResult(request.dryRun(), ids, selection.spared());
        }
    }

    private void enterAndDelete(PruneSelection selection, List<String> ids) {
        Map<String, PrunedRun> records = recordsOf(selection);
        Value about = Value.object()
                .put("by", request.by())
                .put("eval", request.eval())
                .build();
        PrunedRuns.appendToChain(runStore, clock.instant(), about, ids, List.copyOf(records.values()));
        for (PruneSelection.Summary run : selection.chosen()) {
            try (Store.Lock unused = new RunOwners(runStore).take(run.id())) {
                if (!runStore.version(run.id()).equals(run.version())) {
                    throw new CancellationException(
                            "run " + run.id() + " changed while the store was pruned; prune again");
                }
                PrunedRuns.delete(runStore.require(run.id()), records.containsKey(run.id()));
            }
        }
    }

    /** A run needs a record if it failed, if it shows that another model has answered, or if it is the first with some critical cases. */
    private Map<String, PrunedRun> recordsOf(PruneSelection selection) {
        Map<String, Set<List<String>>> revisions = selection.revisionsThatStay();
        Set<String> firstRuns = selection.chosen().stream()
                .map(PruneSelection.Summary::eval)
                .distinct()
                .flatMap(eval -> runStore.builds().firstRunsOf(eval).stream())
                .collect(Collectors.toSet());
        Map<String, PrunedRun> records = new HashMap<>();
        for (PruneSelection.Summary summary : selection.chosen()) {
            boolean first = firstRuns.contains(summary.id());
            boolean counts = summary.failed()
                    || summary.critical()
                    || (!summary.revisions().isEmpty()
                            && revisions.getOrDefault(summary.target(), Set.of()).stream()
                                    .anyMatch(other -> !other.containsAll(summary.revisions())));
            if (first || counts) {
                PrunedRun record = recordOf(summary, first);
                if (counts || !record.criticalCases().isEmpty()) {
                    records.put(summary.id(), record);
                }
            }
        }
        return records;
    }

    private PrunedRun recordOf(PruneSelection.Summary summary, boolean isFirstOfItsCases) {
        RunState run = new RunState(runStore.require(summary.id()));
        return new PrunedRun(
                summary.id(),
                summary.eval(),
                run.manifest().digests(),
                run.outcome().decision(),
                summary.failed(),
                run.outcome().criticalFailures(),
                run.isOverturned(),
                run.stored().record().isTry(),
                summary.source() != null,
                summary.revisions(),
                ProductionCheck.criticalCases(run.stored()).stream()
                        .filter(each -> isFirstOfItsCases || each.failed())
                        .toList());
    }
}
