package io.trialgate.domain.internal.results;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Status;
import io.trialgate.domain.internal.statistics.Moments;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.value.Words;
import org.jspecify.annotations.Nullable;

/** The running differences, candidate less baseline, of one {@link Scope} of a suite. */
final class PairSlice implements MetricSource {
    /** A side is null where it is wholly unresolved. */
    private record Sides(
            @Nullable StatusCounts before, @Nullable StatusCounts after) {}

    private final CaseValues<Sides> values = new CaseValues<>(sides -> sides, true);
    private final Moments scores = new Moments();

    private final PairedEffort effort = new PairedEffort();
    private final IdSet unresolved = new IdSet();
    private final IdSet lowerScoring = new IdSet();
    final IdSet regressed = new IdSet();
    final IdSet improved = new IdSet();
    private long cases;
    private long gone;
    private long incomplete;

    /** Pairs a baseline case with the candidate's, which is null if it is gone. A changed case is unresolved in the baseline. */
    void pair(CaseScore before, @Nullable CaseScore after, @Nullable String grader, int cluster) {
        add(before.id(), before.differsFrom(after) ? null : before, after, grader, cluster);
    }

    /** Adds a pair, either side of which may be unresolved. */
    void add(
            String id,
            @Nullable CaseScore baseline,
            @Nullable CaseScore candidate,
            @Nullable String grader,
            int cluster) {
        ScoreSummary before = baseline == null ? null : baseline.summary(grader);
        ScoreSummary after = candidate == null ? null : candidate.summary(grader);
        Sides sides = new Sides(before == null ? null : before.counts(), after == null ? null : after.counts());
        cases++;
        gone += candidate == null ? 1 : 0;
        values.add(sides, lowest(after) - highest(before), highest(after) - lowest(before), cluster);
        scores.add(lowest(after) - lowest(before));

        lowerScoring.addIf(highest(after) < lowest(before), id);
        if (before == null || after == null) {
            unresolved.add(id);
            incomplete++;
            return;
        }
        unresolved.addIf(before.counts().unresolved() + after.counts().unresolved() > 0, id);
        regressed.addIf(after.counts().isBelow(before.counts()), id);
        improved.addIf(before.counts().isBelow(after.counts()), id);
        if (ranInFull(sides.before) && ranInFull(sides.after)) {
            effort.add(before, after, requireNonNull(baseline), requireNonNull(candidate));
        } else {
            incomplete++;
        }
    }

    @Override
    public long cases() {
        return cases;
    }

    @Override
    public Measurement read(Metric metric) {
        if (gone == cases) {
            return Measurement.unmeasured("no case is in both this run and the baseline");
        } else if (metric.kind() == Metric.Kind.SCORE) {
            return Measurement.mean(scores.toSample().mean(), values.scores());
        } else if (!metric.isObserved()) {
            return rate(metric);
        } else if (incomplete == cases) {
            return Measurement.unmeasured("no case ran in full both in this run and in the baseline");
        }
        Measurement reading = metric.isRate() ? rate(metric) : effort.read(metric);
        return incomplete == 0
                ? reading
                : reading.lacking(Words.count(incomplete, "case") + " did not run in full on both sides", false);
    }

    @Override
    public CaseIds casesThatWorsened(Metric metric) {
        if (metric.kind() == Metric.Kind.SCORE) {
            return lowerScoring.toIds();
        }
        return metric.isRate() ? regressed.toIds() : CaseIds.NONE;
    }

    @Override
    public CaseIds unresolved() {
        return unresolved.toIds();
    }

    private Measurement rate(Metric metric) {
        if (values.kinds()
                .anyMatch(sides -> Math.min(trials(sides.before), trials(sides.after)) < metric.trialsNeeded())) {
            return Measurement.unmeasured(
                    "it needs " + metric.trialsNeeded() + " trials of each case, in this run and in the baseline");
        }
        return values.rate(sides -> metric.isObserved() && !(ranInFull(sides.before) && ranInFull(sides.after))
                ? null
                : rate(metric, sides.after).minus(rate(metric, sides.before)));
    }

    private static Rate rate(Metric metric, @Nullable StatusCounts side) {
        return side == null ? Rate.UNKNOWN : Rate.of(metric, side);
    }

    private static int trials(@Nullable StatusCounts side) {
        return side == null ? Integer.MAX_VALUE : side.trials();
    }

    private static boolean ranInFull(@Nullable StatusCounts side) {
        return side != null && side.of(Status.NOT_RUN) == 0;
    }

    private static long lowest(@Nullable ScoreSummary side) {
        return side == null ? 0 : side.lowest();
    }

    private static long highest(@Nullable ScoreSummary side) {
        return side == null ? Moments.ONE : side.highest();
    }
}
