package io.trialgate.domain.internal.results;

import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Status;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.domain.results.Comparison;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.results.SuiteResult;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The cases of an early run that were drawn at random: in each suite, and for each tag, those before the first that did not
 * run. Its rates rest on them alone, since the others that ran were picked, as critical cases are. For one thread.
 */
public final class RandomSample {
    private record Part(String suite, @Nullable String tag) {}

    private final RandomOrder order;
    private final Clusters clusters;
    private final @Nullable Pairing pairing;
    private final Map<Part, Long> firstNotRun = new HashMap<>();
    private final Tally bySuite;
    private final Tally byTag;
    private final Set<Scope> compared;
    private final Table<String, Scope, PairSlice> pairs = HashBasedTable.create();

    /** Reads the sample of a run that took its cases in this order, also for the scopes that its rules compare. */
    public RandomSample(RandomOrder order, RunTotals run, Collection<Scope> compared) {
        this.bySuite = run.tally().emptyCopy();
        this.byTag = run.tally().emptyCopy();
        this.compared = Sets.union(Set.of(Scope.WHOLE), Set.copyOf(compared));
        this.order = order;
        this.clusters = run.clusters();
        this.pairing = run.pairing();
        run.cases().accept(this::noteIfNotRun);
        run.cases().accept(this::add);
    }

    /** A suite's results with the rates of the sample, wherever some trials did not run. */
    public SuiteResult describe(SuiteResult all) {
        String suite = all.name();
        return !firstNotRun.containsKey(new Part(suite, null))
                ? all
                : new SuiteResult(
                        all.name(),
                        all.kind(),
                        all.criticalOnly(),
                        describe(all.figures(), slice(suite, Scope.WHOLE)),
                        describe(all.byGrader(), grader -> slice(suite, new Scope(null, grader))),
                        describe(all.byTag(), tag -> slice(suite, new Scope(tag, null))),
                        all.violations(),
                        all.failing(),
                        slice(suite, Scope.WHOLE).unresolved(),
                        all.baseline() == null ? null : describe(all.baseline(), pairs(suite, Scope.WHOLE)));
    }

    /** The sample's cases in a scope, or their differences from the baseline. */
    public MetricSource of(String suite, Scope scope, boolean differences) {
        return differences ? pairs(suite, scope) : slice(suite, scope);
    }

    private Slice slice(String suite, Scope scope) {
        return requireNonNullElseGet(
                (scope.tag() == null ? bySuite : byTag).suite(suite).slice(scope), Slice::new);
    }

    private PairSlice pairs(String suite, Scope scope) {
        return pairs.row(suite).computeIfAbsent(scope, absent -> new PairSlice());
    }

    private void noteIfNotRun(String suite, CaseResult result) {
        if (!result.ranInFull()) {
            long rank = order.rankOf(suite, result.label().id());
            firstNotRun.merge(new Part(suite, null), rank, Math::min);
            result.label().tags().forEach(tag -> firstNotRun.merge(new Part(suite, tag), rank, Math::min));
        }
    }

    private void add(String suite, CaseResult result) {
        CaseLabel label = result.label();
        long rank = order.rankOf(suite, label.id());
        Predicate<@Nullable String> isDrawn =
                tag -> rank < firstNotRun.getOrDefault(new Part(suite, tag), Long.MAX_VALUE);
        int cluster = clusters.numberOf(suite, label);
        List<String> tags = label.tags().stream().filter(isDrawn).toList();
        if (!tags.isEmpty()) {
            CaseLabel tagged = new CaseLabel(label.id(), label.content(), tags, label.critical(), label.restricted());
            byTag.add(suite, new CaseResult(tagged, result.trials()), cluster);
        }
        if (isDrawn.test(null)) {
            bySuite.add(suite, result, cluster);
        }
        CaseScore before = pairing == null || !result.ranInFull() ? null : pairing.partnerOf(suite, label.id());
        if (before != null) {
            CaseScore after = CaseScore.of(result);
            compared.stream()
                    .filter(scope -> isDrawn.test(scope.tag()) && scope.holdsPair(before, after))
                    .forEach(scope -> pairs(suite, scope).pair(before, after, scope.grader(), cluster));
        }
    }

    private static Map<String, Figures> describe(Map<String, Figures> parts, Function<String, Slice> samples) {
        Map<String, Figures> described = new HashMap<>();
        parts.forEach((name, all) -> described.put(name, describe(all, samples.apply(name))));
        return described;
    }

    private static Figures describe(Figures all, Slice sample) {
        return all.count(Status.NOT_RUN) == 0 ? all : sample.asSampleOf(all);
    }

    private static Comparison describe(Comparison all, PairSlice sample) {
        Metric passRate = Metric.of(Metric.Kind.PASS_RATE);
        return all.obstacle() != null
                ? all
                : new Comparison(
                        null,
                        sample.cases(),
                        sample.read(passRate).anytimeEstimate(passRate),
                        all.regressed(),
                        all.improved(),
                        all.changed(),
                        all.gone(),
                        all.added(),
                        all.retired());
    }
}
