package io.trialgate.runtime.internal.diff;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Diff;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Says which cases were changed, retired or removed between two runs, and whose run first had each change. */
public final class CaseChanges {
    private static final int MAX_CASES = 20;
    private static final int MAX_RUNS = 20;

    /** How many of a suite's differing cases are looked at, of which most may be new ones. */
    private static final int MAX_COMPARED = 10_000;

    private record Change(String suite, Diff.CaseChange change) {
        @Override
        public String toString() {
            return suite + "/" + change.id() + " was " + Words.of(change.kind());
        }
    }

    private CaseChanges() {}

    /** A phrase for each of the first changes, and one for the rest. */
    public static List<String> between(RunStore runStore, String earlier, StoredRun run) {
        try {
            StoredRun before = runStore.require(earlier);
            return before.record()
                            .manifest()
                            .dataset()
                            .equals(run.record().manifest().dataset())
                    ? List.of()
                    : describe(runStore, before, run);
        } catch (InvalidInputException damage) {
            return List.of("they cannot be compared with those of run " + earlier + ", which is damaged or gone");
        }
    }

    private static List<String> describe(RunStore runStore, StoredRun before, StoredRun run) {
        Diff diff = Differ.between(before, run, MAX_COMPARED);
        List<Change> changes = changesIn(diff).limit(MAX_CASES).toList();
        Map<Change, RunRecord> firstRuns = new HashMap<>();
        for (StoredRun between : runsBetween(runStore, before.record(), run.record())) {
            if (!firstRuns.keySet().containsAll(changes)) {
                changesIn(Differ.between(before, between, MAX_COMPARED))
                        .filter(changes::contains)
                        .forEach(change -> firstRuns.putIfAbsent(change, between.record()));
            }
        }
        List<String> phrases = new ArrayList<>();
        changes.forEach(
                change -> phrases.add(change + "; " + firstRunBy(firstRuns.getOrDefault(change, run.record()))));
        long all = diff.suites().stream()
                .flatMap(suite -> suite.caseCounts().entrySet().stream())
                .filter(count -> count.getKey() != Diff.Kind.ADDED)
                .mapToLong(Map.Entry::getValue)
                .sum();
        if (all > changes.size()) {
            phrases.add(Words.number(all - changes.size()) + " more; 'trialgate diff " + diff.before() + " "
                    + diff.after() + "' lists them");
        }
        return phrases;
    }

    private static Stream<Change> changesIn(Diff diff) {
        return diff.suites().stream()
                .flatMap(suite -> suite.cases().stream()
                        .filter(change -> change.kind() != Diff.Kind.ADDED)
                        .map(change -> new Change(suite.name(), change)));
    }

    /** The first runs of the last few datasets that the eval had between the two, oldest first. */
    private static List<StoredRun> runsBetween(RunStore runStore, RunRecord before, RunRecord run) {
        List<String> ids = runStore.builds().firstRunsOf(run.manifest().eval()).stream()
                .filter(id -> id.compareTo(before.id()) > 0 && id.compareTo(run.id()) < 0)
                .toList();
        return ids.stream()
                .skip(Math.max(0, ids.size() - MAX_RUNS))
                .flatMap(id -> runStore.open(id).stream())
                .toList();
    }

    private static String firstRunBy(RunRecord run) {
        return "first run by " + RunContext.personIn(run.context())
                + run.details().shortCommit().map(" at commit "::concat).orElse("") + ", in " + run.id();
    }
}
