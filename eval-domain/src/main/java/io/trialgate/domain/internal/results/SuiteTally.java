package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.results.Comparison;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The running results of one suite: whole, by tag, by grader, and of the cases that rules name. */
public final class SuiteTally {
    /** What became of a case that a rule names. */
    public enum CaseOutcome {
        PASSED,
        FAILED,
        UNRESOLVED,
        RETIRED
    }

    private static final int MAX_SUGGESTIONS = 2000;

    private final Set<String> watched;
    private final List<Scope> tagAndGraderScopes;
    private final Slice whole = new Slice();
    private final Map<String, Slice> byTag = new HashMap<>();
    private final Map<String, Slice> byGrader = new HashMap<>();
    private final Map<Scope, Slice> byBoth = new HashMap<>();
    private final CriticalResults criticals = new CriticalResults();
    private final Map<String, CaseOutcome> fates = new HashMap<>();
    private final IdSet someIds = new IdSet(MAX_SUGGESTIONS);
    private final CaseScorer scorer = new CaseScorer();

    SuiteTally(Set<String> watched, List<Scope> tagAndGraderScopes) {
        this.watched = watched;
        this.tagAndGraderScopes = tagAndGraderScopes;
    }

    void add(CaseResult result, int cluster) {
        String id = result.label().id();
        List<String> tags = result.label().tags();
        scorer.scoreWhole(result.trials());
        addWhole(whole, result, cluster);
        for (int i = 0; i < tags.size(); i++) {
            if (tags.indexOf(tags.get(i)) == i) {
                addWhole(slice(byTag, tags.get(i)), result, cluster);
            }
        }
        criticals.add(result);
        if (!watched.isEmpty()) {
            watch(id, scorer.counts);
        }
        List<NamedGrade> graders = CaseScorer.graders(result.trials());
        for (int place = 0; place < graders.size(); place++) {
            String grader = graders.get(place).grader();
            scorer.scoreGrader(result.trials(), grader, place);
            slice(byGrader, grader).add(id, scorer, cluster);
            for (Scope scope : tagAndGraderScopes) {
                if (grader.equals(scope.grader()) && tags.contains(scope.tag())) {
                    slice(byBoth, scope).add(id, scorer, cluster);
                }
            }
        }
    }

    void retire(String id) {
        if (watched.contains(id)) {
            fates.put(id, CaseOutcome.RETIRED);
        }
    }

    void merge(SuiteTally other) {
        whole.merge(other.whole);
        merge(byTag, other.byTag);
        merge(byGrader, other.byGrader);
        merge(byBoth, other.byBoth);
        criticals.merge(other.criticals);
        fates.putAll(other.fates);
        someIds.merge(other.someIds);
    }

    public Slice whole() {
        return whole;
    }

    /** Null if no case is in this scope. */
    public @Nullable Slice slice(Scope scope) {
        if (scope.tag() == null) {
            return scope.grader() == null ? whole : byGrader.get(scope.grader());
        }
        return scope.grader() == null ? byTag.get(scope.tag()) : byBoth.get(scope);
    }

    public CriticalResults criticals() {
        return criticals;
    }

    /** Returns the outcome of a case that a rule names; null if the suite has no case with this id. */
    public @Nullable CaseOutcome outcome(String id) {
        return fates.get(id);
    }

    public Set<String> tags() {
        return Set.copyOf(byTag.keySet());
    }

    public Set<String> graders() {
        return Set.copyOf(byGrader.keySet());
    }

    /** Ids to suggest in place of a watched one that is unknown. */
    public List<String> idsToSuggest() {
        return List.copyOf(someIds.first());
    }

    public SuiteResult result(String name, SuiteKind kind, boolean criticalOnly, @Nullable Comparison baseline) {
        return new SuiteResult(
                name,
                kind,
                criticalOnly,
                whole.figures(),
                figures(byGrader),
                figures(byTag),
                criticals.violations(),
                whole.failing(),
                whole.unresolved(),
                baseline);
    }

    private void addWhole(Slice slice, CaseResult result, int cluster) {
        slice.add(result.label().id(), scorer, cluster);
        slice.addTimes(result.trials());
    }

    private void watch(String id, StatusCounts counts) {
        someIds.add(id);
        if (watched.contains(id)) {
            fates.put(
                    id,
                    counts.failed() > 0
                            ? CaseOutcome.FAILED
                            : counts.unresolved() > 0 ? CaseOutcome.UNRESOLVED : CaseOutcome.PASSED);
        }
    }

    private static <K> Slice slice(Map<K, Slice> slices, K key) {
        return slices.computeIfAbsent(key, absent -> new Slice());
    }

    private static <K> void merge(Map<K, Slice> slices, Map<K, Slice> more) {
        more.forEach((key, slice) -> slice(slices, key).merge(slice));
    }

    private static Map<String, Figures> figures(Map<String, Slice> slices) {
        Map<String, Figures> figures = new HashMap<>();
        slices.forEach((name, slice) -> figures.put(name, slice.figures()));
        return figures;
    }
}
