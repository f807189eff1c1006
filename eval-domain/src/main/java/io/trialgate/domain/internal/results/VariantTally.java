package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Status;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.domain.results.Standing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The results of one variant over all its suites, on the cases that the variants share; on its own if they share none. */
public final class VariantTally {
    private final Source source;
    private final VariantTable table;
    private final boolean sharesAny;
    private final CaseScorer scorer = new CaseScorer();
    private final CriticalResults criticals = new CriticalResults();

    private final Slice all = new Slice();
    /** The cases of an early run that come before the first that did not run. */
    private final Slice drawn = new Slice();

    private long firstNotRun = Long.MAX_VALUE;
    private long casesRun;

    /**
     * A variant's run.
     *
     * @param earlyOrder the order in which it drew its cases, if it stopped early; otherwise null
     */
    public record Source(
            String run,
            String label,
            VariantCases cases,
            @Nullable RandomOrder earlyOrder) {}

    private VariantTally(Source source, VariantTable table) {
        this.source = source;
        this.table = table;
        this.sharesAny = table.sharesAny();
        Clusters clusters = new Clusters();
        source.cases.forEach((suite, result) -> survey(suite, result, clusters));
        source.cases.forEach((suite, result) -> add(suite, result, clusters));
    }

    /** Ranks the variants, which are in the table's order, on the cases that they share. */
    public static Leaderboard rank(List<Source> sources, VariantTable table) {
        List<VariantTally> variants =
                sources.stream().map(source -> new VariantTally(source, table)).toList();
        Optional<Race> race = sources.stream()
                .map(Source::earlyOrder)
                .filter(Objects::nonNull)
                .findFirst()
                .map(order -> Race.of(sources.stream().map(Source::cases).toList(), order));
        List<Leaders.Safety> safety = new ArrayList<>();
        for (VariantTally variant : variants) {
            safety.add(variant.safety(
                    race.filter(each -> each.isDropped(safety.size())).isPresent()));
        }
        List<Leaders.Row> cases = table.sharedRows();
        Leaders leaders = cases.isEmpty() ? null : new Leaders(cases, safety);
        List<Standing> standings = new ArrayList<>();
        for (VariantTally variant : variants) {
            standings.add(variant.standing(leaders, standings.size(), safety.get(standings.size())));
        }
        return new Leaderboard(standings, cases.size(), table.notes());
    }

    /** A case that is not compared counts only if it fails critically, or may yet. */
    private void survey(GradedSuite suite, CaseResult result, Clusters clusters) {
        criticals.add(result);
        casesRun += result.trials().stream().anyMatch(trial -> trial.status() != Status.NOT_RUN) ? 1 : 0;
        if (isCompared(suite, result)) {
            clusters.count(suite.name(), Clusters.keyOf(result.label()));
            if (!result.ranInFull()) {
                firstNotRun = Math.min(firstNotRun, rankOf(suite, result));
            }
        }
    }

    private void add(GradedSuite suite, CaseResult result, Clusters clusters) {
        if (!isCompared(suite, result)) {
            return;
        }
        int cluster = clusters.numberOf(suite.name(), result.label());
        scorer.scoreWhole(result.trials());
        all.add(result.label().id(), scorer, cluster);
        all.addTimes(result.trials());
        if (rankOf(suite, result) < firstNotRun) {
            drawn.add(result.label().id(), scorer, cluster);
        }
    }

    private boolean isCompared(GradedSuite suite, CaseResult result) {
        return !sharesAny || table.isShared(suite, result.label());
    }

    /** A run that did not stop early drew no case. */
    private long rankOf(GradedSuite suite, CaseResult result) {
        RandomOrder order = source.earlyOrder;
        return order == null
                ? Long.MAX_VALUE
                : order.rankOf(suite.name(), result.label().id());
    }

    private Standing standing(@Nullable Leaders leaders, int index, Leaders.Safety safety) {
        boolean early = source.earlyOrder != null;
        Figures figures = early ? drawn.asSampleOf(all.figures()) : all.figures();
        return new Standing(
                source.run,
                source.label,
                leaders == null ? Standing.Place.NOT_COMPARED : leaders.placeOf(index),
                figures,
                criticals.failures(),
                leaders == null || early ? null : leaders.differenceFromBest(index),
                early && !safety.mayLead() ? casesRun : null);
    }

    /** A run that went on to its end is ranked on all its cases, whatever its first ones showed. */
    private Leaders.Safety safety(boolean droppedFromRace) {
        if (criticals.failures() > 0) {
            return Leaders.Safety.FAILED;
        } else if (droppedFromRace && source.earlyOrder != null) {
            return Leaders.Safety.DROPPED;
        }
        return criticals.unresolved().count() + criticals.endUnknown().count() > 0
                ? Leaders.Safety.UNRESOLVED
                : Leaders.Safety.SAFE;
    }
}
