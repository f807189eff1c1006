package io.trialgate.runtime;

import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.ports.ComparisonView;
import io.trialgate.ports.RunView;
import io.trialgate.store.RunStore;
import java.util.List;
import java.util.stream.Stream;

/** What a reporter may see of a comparison. */
record ReportedComparison(RunComparison comparison, RunStore runStore) implements ComparisonView {
    @Override
    public Leaderboard leaderboard() {
        return comparison.leaderboard();
    }

    @Override
    public List<RunView> runs() {
        return comparison.runs().stream()
                .<RunView>map(run -> new ReportedRun(run, runStore))
                .toList();
    }

    @Override
    public Stream<ComparedCase> cases() {
        return comparison.cases();
    }
}
