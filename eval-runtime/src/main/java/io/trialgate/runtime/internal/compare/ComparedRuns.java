package io.trialgate.runtime.internal.compare;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.results.VariantTable;
import io.trialgate.domain.internal.results.VariantTally;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Stored runs, paired by case and ranked. */
public record ComparedRuns(VariantTable table, Leaderboard leaderboard) {
    /** Reads the runs' rows. */
    public static ComparedRuns of(List<StoredRun> runs) {
        List<String> labels = VariantLabels.ofRuns(
                runs.stream().map(run -> run.record().details()).toList());
        VariantTable table = new VariantTable(runs.size());
        List<VariantTally> tallies = new ArrayList<>();
        for (StoredRun run : runs) {
            int index = tallies.size();
            VariantTally tally = new VariantTally(run.record().id(), labels.get(index));
            forEachCase(run, (suite, result) -> {
                table.add(index, suite.name(), suite.graders(), result);
                tally.add(result, true);
            });
            tallies.add(tally);
        }
        if (table.isPartlyShared()) {
            for (int index = 0; index < runs.size(); index++) {
                tallies.set(index, ofSharedCases(runs.get(index), labels.get(index), table));
            }
        }
        return new ComparedRuns(
                table,
                VariantTally.rank(
                        tallies,
                        table,
                        UnlikeConditions.notes(runs.stream()
                                .map(run -> run.record().manifest())
                                .toList())));
    }

    private static VariantTally ofSharedCases(StoredRun run, String label, VariantTable table) {
        VariantTally tally = new VariantTally(run.record().id(), label);
        forEachCase(
                run,
                (suite, result) -> tally.add(result, table.isShared(suite.name(), suite.graders(), result.label())));
        return tally;
    }

    private static void forEachCase(StoredRun run, BiConsumer<SuitePlan, CaseResult> action) {
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            Totals.readBatches(run, suite.plan()::equals, null, (name, batch) -> {
                List<CaseResult> results = batch.results();
                return () -> results.forEach(result -> action.accept(suite.plan(), result));
            });
        }
    }
}
