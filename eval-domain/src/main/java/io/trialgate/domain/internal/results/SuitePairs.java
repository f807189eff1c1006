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

    /** Pairs a baseline case with the candidate's, which is null if it is gone. */
    void pair(CaseScore before, @Nullable CaseScore after) {
        if (obstacle != null) {
            return;
        }
        boolean differs = after != null && !after.content.equals(before.content);
        changed.addIf(differs, before.id());
        gone.addIf(after == null, before.id());
        slices.forEach((scope, slice) -> {
            // A tag on either side counts, so that removing a tag cannot hide a regression.
            if (isIn(scope, before) || isIn(scope, after)) {
                slice.add(before.id(), differs ? null : before, after, scope.grader());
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

    private static boolean isIn(Scope scope, @Nullable CaseScore score) {
        return score != null
                && (scope.tag() == null || score.tags.contains(scope.tag()))
                && score.summary(scope.grader()) != null;
    }
}
