package io.trialgate.domain.internal.results;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Histogram;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.results.Timing;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The change in tokens, cost and times over the cases that ran in full on both sides. */
final class PairedEffort {
    private final Map<Timing, PairedTimes> times = new EnumMap<>(Timing.class);
    // Null from the first case on that lacks them on either side.
    private @Nullable BigDecimal tokens = BigDecimal.ZERO;
    private @Nullable BigDecimal cost = BigDecimal.ZERO;

    PairedEffort() {
        Timing.ALL.forEach(timing -> times.put(timing, new PairedTimes()));
    }

    void add(ScoreSummary before, ScoreSummary after, CaseScore caseBefore, CaseScore caseAfter) {
        tokens = changed(tokens, before.tokens(), after.tokens());
        cost = changed(cost, before.cost(), after.cost());
        for (Timing timing : Timing.ALL) {
            requireNonNull(times.get(timing)).add(caseBefore.millis(timing), caseAfter.millis(timing));
        }
    }

    Measurement read(Metric metric) {
        BigDecimal total = metric.kind() == Metric.Kind.TOKENS ? tokens : cost;
        Optional<Fraction> change = metric.isTime()
                ? metric.timing().map(times::get).flatMap(paired -> paired.change(metric.percentile()))
                : Optional.ofNullable(total).map(Fraction::of);
        return change.map(Measurement::exactly)
                .orElse(Measurement.unmeasured("it is not known for every case in both this run and the baseline"));
    }

    private static @Nullable BigDecimal changed(
            @Nullable BigDecimal sum, @Nullable BigDecimal before, @Nullable BigDecimal after) {
        return sum == null || before == null || after == null
                ? null
                : sum.add(after).subtract(before);
    }

    private static final class PairedTimes {
        private final Histogram before = new Histogram();
        private final Histogram after = new Histogram();
        private boolean timed = true;

        void add(long[] millisBefore, long[] millisAfter) {
            timed &= millisBefore.length > 0 && millisAfter.length > 0;
            for (long millis : millisBefore) {
                before.add(millis);
            }
            for (long millis : millisAfter) {
                after.add(millis);
            }
        }

        Optional<Fraction> change(int percent) {
            return timed ? Optional.of(after.percentile(percent).minus(before.percentile(percent))) : Optional.empty();
        }
    }
}
