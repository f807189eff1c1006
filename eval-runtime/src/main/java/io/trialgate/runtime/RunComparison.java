package io.trialgate.runtime;

import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.domain.results.Standing;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.compare.ComparedRuns;
import java.util.List;
import java.util.stream.Stream;

/** Runs side by side: how each did on the same cases, and which of them lead. */
public final class RunComparison {
    private final List<Run> runs;
    private final ComparedRuns compared;

    RunComparison(List<Run> runs) {
        if (runs.isEmpty() || runs.stream().map(Run::id).distinct().count() < runs.size()) {
            throw new InvalidInputException("a comparison needs runs, and each of them only once");
        }
        this.runs = List.copyOf(runs);
        this.compared = ComparedRuns.of(
                runs.stream().map(Run::stored).toList(),
                runs.stream().map(Run::id).toList());
    }

    /** The runs, in the order of the leaderboard's standings. */
    public List<Run> runs() {
        return runs;
    }

    /** Each run's label, figures and place. */
    public Leaderboard leaderboard() {
        return compared.leaderboard();
    }

    /** The runs that have no critical failure, and are not shown to be worse than the best. */
    public List<Run> leaders() {
        List<String> ids = leaderboard().leaders().stream().map(Standing::run).toList();
        return runs.stream().filter(run -> ids.contains(run.id())).toList();
    }

    /** Each case that the runs share, with its result in each. {@link Run#trials(TrialFilter)} has its text. */
    public Stream<ComparedCase> cases() {
        return compared.table().sharedCases();
    }
}
