package io.trialgate.domain.internal.results;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.results.Comparison;
import io.trialgate.domain.results.Metric;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One suite's cases, paired with the baseline's. */
public final class SuitePairs {
    private final PairSlice whole = new PairSlice();
    private final Map<Scope, PairSlice> slices = new HashMap<>();
    private final IdSet changed = new IdSet();
    private final IdSet gone = new IdSet();
    private final @Nullable String obstacle;
    final IdSet added = new IdSet();
    final IdSet retired = new IdSet();

    SuitePairs(Collection<Scope> scopes, @Nullable String obstacle) {
        this.obstacle = obstacle;
        scopes.forEach(scope -> slices.put(scope, new PairSlice()));
        slices.put(Scope.WHOLE, whole);
    }

    /** Pairs a baseline case with the candidate's, which is null if it is gone. The cluster is the candidate's. */
    void pair(CaseScore before, @Nullable CaseScore after, int cluster) {
        if (obstacle != null) {
            return;
        }
        changed.addIf(before.differsFrom(after), before.id());
        gone.addIf(after == null, before.id());
        slices.forEach((scope, slice) -> {
            if (scope.holdsPair(before, after)) {
                slice.pair(before, after, scope.grader(), cluster);
            }
        });
    }

    /** The pairs in a scope that the pairing was made for. */
    public MetricSource slice(Scope scope) {
        return requireNonNull(slices.get(scope));
    }

    public boolean hasPairs(Scope scope) {
        return requireNonNull(slices.get(scope)).cases() > 0;
    }

    /** Why the two cannot be compared; null if they can. */
    public @Nullable String obstacle() {
        return obstacle;
    }

    /** How many cases changed or are gone, which only a new baseline cures. */
    public long stale() {
        return changed.toIds().count() + gone.toIds().count();
    }

    public Comparison comparison() {
        Metric passRate = Metric.of(Metric.Kind.PASS_RATE);
        return new Comparison(
                obstacle,
                whole.cases(),
                whole.read(passRate).estimate(passRate),
                whole.regressed.toIds(),
                whole.improved.toIds(),
                changed.toIds(),
                gone.toIds(),
                added.toIds(),
                retired.toIds());
    }
}
