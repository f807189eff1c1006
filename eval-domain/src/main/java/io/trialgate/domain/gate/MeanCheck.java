package io.trialgate.domain.gate;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.internal.statistics.ClusterSizes;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.internal.statistics.SequentialSample;
import io.trialgate.domain.internal.statistics.ValueRange;
import io.trialgate.domain.internal.statistics.WorstCaseBound;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A minimum on a rate or a score, or on its change, which cases drawn at random can settle. A baseline's values are known, so
 * either kind asks only whether the run's own values will reach a total.
 */
final class MeanCheck implements EarlyCheck {
    /** A look goes through all values so far, so after many it waits for this share more. */
    private static final int UPDATES_PER_LOOK = 64;

    private final MetricRule rule;
    private final SampleRange atStart;
    private final Source source;
    private final SequentialSample values = new SequentialSample();
    private @Nullable Totals totals;
    private Decision verdict;
    private long updates;
    private long nextLook;

    /**
     * What the check needs to know of its suite and its run.
     *
     * @param earlier finds a case by id in the baseline, or in the run that forecasts this one
     * @param failureRisk this check's share of the risk of a wrong fail
     */
    record Source(ToLongFunction<String> ranks, Function<String, @Nullable CaseScore> earlier, double failureRisk) {}

    /** The sums of the run's values at which the rule passes, and below which it fails. */
    private record Totals(double toPass, double notToFail) {}

    /** {@code atStart} is the rule's sample with all the cases that {@link #add} is to be given. */
    MeanCheck(MetricRule rule, SampleRange atStart, Source source) {
        this.rule = rule;
        this.atStart = atStart;
        this.source = source;
        this.verdict = FigureRange.of(rule, atStart).decide(rule);
    }

    @Override
    public void add(CaseLabel label, CaseScore score) {
        CaseScore earlier = source.earlier.apply(label.id());
        boolean counts = rule.limit.needsBaseline()
                ? earlier != null && rule.scope.holdsPair(earlier, score)
                : rule.scope.holds(score);
        if (counts && label.critical()) {
            values.addPicked(rankOf(label), valueOf(score));
        } else if (counts) {
            values.addDrawn(
                    rankOf(label),
                    valueOf(score),
                    earlier == null
                            ? OptionalDouble.empty()
                            : OptionalDouble.of(valueOf(earlier).middle()));
        }
    }

    @Override
    public void update(CaseLabel label, CaseScore score) {
        fixTotals();
        values.update(rankOf(label), valueOf(score));
        updates++;
    }

    @Override
    public Decision verdict() {
        if (verdict == Decision.INCONCLUSIVE && updates >= nextLook) {
            nextLook = updates + 1 + updates / UPDATES_PER_LOOK;
            Totals needed = fixTotals();
            if (values.misses(needed.notToFail, source.failureRisk)) {
                verdict = Decision.FAIL;
            } else if (values.reaches(needed.toPass, QuickGate.RISK)) {
                verdict = Decision.PASS;
            }
        }
        return verdict;
    }

    /** A case that is new since the baseline is drawn too, so that those which ran are a random sample of the suite. */
    @Override
    public boolean covers(CaseLabel label) {
        return rule.scope.hasTagOf(label) || values.has(rankOf(label));
    }

    /** Works the totals out before any value is updated. */
    @CanIgnoreReturnValue
    private Totals fixTotals() {
        if (totals == null) {
            double cases = atStart.lowest().sizes().cases().toDouble();
            // What the rule subtracts from the run's values: the baseline's, less 1 at best for each case that is gone.
            double atWorst = values.lowestSum() - atStart.lowest().sum().toDouble();
            double atBest = values.highestSum() - atStart.highest().sum().toDouble();
            double gone = cases - values.size();
            double threshold = rule.threshold().toDouble();
            Double confidence = rule.confidence;
            double toPass =
                    confidence == null ? threshold : boundFor(atWorst / cases).meanToStayAbove(threshold, confidence);
            double notToFail = confidence == null
                    ? threshold
                    : boundFor((atBest + gone) / cases).meanToStayBelow(threshold, confidence);
            totals = new Totals(cases * toPass + atWorst, cases * notToFail + atBest);
        }
        return totals;
    }

    private WorstCaseBound boundFor(double baselineMean) {
        ClusterSizes sizes = atStart.lowest().sizes();
        return rule.limit.needsBaseline()
                ? WorstCaseBound.ofDifferences(sizes, baselineMean)
                : WorstCaseBound.ofValues(sizes);
    }

    private long rankOf(CaseLabel label) {
        return source.ranks.applyAsLong(label.id());
    }

    private ValueRange valueOf(CaseScore score) {
        return score.valueOf(rule.metric, rule.scope.grader());
    }
}
