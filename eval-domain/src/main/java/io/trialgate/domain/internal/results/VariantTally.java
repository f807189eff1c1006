package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.results.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The running results of one variant, over all its suites. For one thread. */
public final class VariantTally {
    private final String run;
    private final String label;
    private final CaseScorer scorer = new CaseScorer();
    private final Slice figures = new Slice();
    private final CriticalResults criticals = new CriticalResults();

    public VariantTally(String run, String label) {
        this.run = run;
        this.label = label;
    }

    /** Adds a case. One that is not compared counts only if it fails critically, or may yet. */
    public void add(CaseResult result, boolean compared) {
        criticals.add(result);
        if (compared) {
            scorer.scoreWhole(result.trials());
            figures.add(result.label().id(), scorer, Clusters.ALONE);
            figures.addTimes(result.trials());
        }
    }

    /** Ranks the variants, which are in the table's order, on the cases that they share. */
    public static Leaderboard rank(List<VariantTally> variants, VariantTable table, List<String> cautions) {
        List<List<Passes>> cases =
                table.sharedCases().map(ComparedCase::variants).toList();
        Leaders leaders = cases.isEmpty()
                ? null
                : new Leaders(cases, variants.stream().map(VariantTally::safety).toList());
        List<Standing> standings = new ArrayList<>();
        for (VariantTally variant : variants) {
            standings.add(variant.standing(leaders, standings.size()));
        }
        return new Leaderboard(
                standings,
                cases.size(),
                Stream.concat(table.notes().stream(), cautions.stream()).toList());
    }

    private Standing standing(@Nullable Leaders leaders, int index) {
        return new Standing(
                run,
                label,
                leaders == null ? Standing.Place.NOT_COMPARED : leaders.placeOf(index),
                figures.figures(),
                criticals.failures(),
                leaders == null ? null : leaders.differenceFromBest(index));
    }

    private Leaders.Safety safety() {
        if (criticals.failures() > 0) {
            return Leaders.Safety.FAILED;
        }
        return criticals.unresolved().count() + criticals.endUnknown().count() > 0
                ? Leaders.Safety.UNRESOLVED
                : Leaders.Safety.SAFE;
    }
}
