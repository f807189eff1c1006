package io.trialgate.runtime.internal.compare;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.gate.EarlyResult;
import io.trialgate.domain.gate.StandingPhrases;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.results.GradedSuite;
import io.trialgate.domain.internal.results.VariantCases;
import io.trialgate.domain.internal.results.VariantTable;
import io.trialgate.domain.internal.results.VariantTally;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stored runs, paired by case and ranked. */
public record ComparedRuns(StoredRun first, VariantTable table, Leaderboard leaderboard) {
    /** The cases that the runs share, read from the first as the stream is used. */
    public Stream<ComparedCase> sharedCases() {
        return StoredTrials.of(first).batches((suite, batch) -> {
            GradedSuite graded = new GradedSuite(suite.name(), suite.plan().graders());
            return batch.results().stream()
                    .flatMap(result -> table.find(graded, result.label()).stream())
                    .toList();
        });
    }

    /** Reads the runs' rows. */
    public static ComparedRuns of(List<StoredRun> runs) {
        List<String> labels = VariantLabels.ofRuns(
                runs.stream().map(run -> run.record().details()).toList());
        VariantTable table =
                new VariantTable(runs.stream().map(ComparedRuns::casesOf).toList());
        List<VariantTally.Source> sources = new ArrayList<>();
        for (StoredRun run : runs) {
            int index = sources.size();

            RandomOrder order = earlyResultOf(run)
                    .map(early -> new RandomOrder(early.seed()))
                    .orElse(null);
            sources.add(new VariantTally.Source(run.record().id(), labels.get(index), casesOf(run), order));
        }
        Leaderboard board = VariantTally.rank(sources, table);
        List<String> notes = new ArrayList<>(board.notes());
        notes.addAll(UnlikeConditions.notes(
                runs.stream().map(run -> run.record().manifest()).toList()));
        notes.addAll(StandingPhrases.savings(IntStream.range(0, runs.size())
                .filter(index -> board.standings().get(index).droppedAfter() != null)
                .mapToObj(index -> earlyResultOf(runs.get(index)).orElseThrow())
                .toList()));
        return new ComparedRuns(runs.get(0), table, new Leaderboard(board.standings(), board.cases(), notes));
    }

    static Optional<EarlyResult> earlyResultOf(StoredRun run) {
        return run.result().map(result -> result.outcome().early());
    }

    static VariantCases casesOf(StoredRun run) {
        return action -> {
            for (SuitePlan suite : run.record().plans()) {
                GradedSuite graded = new GradedSuite(suite.name(), suite.graders());
                Totals.readBatches(run, suite::equals, null, (name, batch) -> {
                    List<CaseResult> results = batch.results();
                    return () -> results.forEach(result -> action.accept(graded, result));
                });
            }
        };
    }
}
