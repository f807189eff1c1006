package io.trialgate.runtime.internal.pipeline;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterators;
import com.google.common.collect.Range;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.NeededCases;
import io.trialgate.domain.internal.release.CaseName;
import io.trialgate.domain.internal.statistics.RandomOrder;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * The order of a quick run: a round of the critical cases, and then one for each stage, with its cases in a random order. A
 * case is left out once it is no longer among the {@link NeededCases}. Thread-safe.
 */
public final class QuickOrder implements TrialOrder {
    /** About this many batches' worth of cases are held at once. Each such share takes one reading of the round's batches. */
    private static final int BATCHES_HELD = 16;

    private final TrialPlan plan;
    private final RandomOrder order;
    private final List<List<TrialPlan.Batch>> stages;
    private final Supplier<NeededCases> gate;
    /** The cases that were handed out, until their last trial has ended. */
    private final Map<CaseName, UnderWay> underWay = new HashMap<>();

    /** A case with open trials, and its place in the random order. */
    public record DrawnCase(long rank, TrialPlan.Batch batch, TrialPlan.OpenCase open) {}

    private record UnderWay(List<Trial> trials, Set<Integer> awaited) {}

    /** {@code gate} is asked only once a case is drawn, since making it reads the whole run. */
    QuickOrder(TrialPlan plan, RandomOrder order, List<List<TrialPlan.Batch>> stages, Supplier<NeededCases> gate) {
        this.stages = stages;
        this.plan = plan;
        this.order = order;
        this.gate = Suppliers.memoize(gate::get);
    }

    @Override
    public int rounds() {
        return 1 + stages.size();
    }

    @Override
    public Iterator<PendingTrial> trialsOf(int round, RunListener listener) {
        return Iterators.concat(Iterators.transform(casesOf(round, 0), this::handOut));
    }

    /** The cases of a round from this rank on. Each is asked for only when it is reached, so that it is left out if it can be. */
    public Iterator<DrawnCase> casesOf(int round, long fromRank) {
        List<TrialPlan.Batch> batches = round == 0 ? plan.batches() : stages.get(round - 1);
        // The few critical cases are read at once. A critical suite may be large, and is then read like any other.
        long sharedOut = batches.stream()
                .filter(batch -> round > 0 || batch.suite().kind() == SuiteKind.CRITICAL)
                .count();
        long shares = 1 + sharedOut / BATCHES_HELD;
        long width = Long.MAX_VALUE / shares;
        Iterator<DrawnCase> drawn = Iterators.concat(Iterators.transform(
                LongStream.rangeClosed(fromRank / width, shares - 1).iterator(),
                share -> read(
                        batches,
                        round == 0,
                        Range.closed(
                                Math.max(fromRank, share * width),
                                share == shares - 1 ? Long.MAX_VALUE : (share + 1) * width - 1))));
        return Iterators.filter(
                drawn, each -> needs(each.batch, each.open.result().label()));
    }

    @Override
    public synchronized void record(FinishedTrial finished) {
        CaseLabel label = finished.pending().label();
        CaseName name = new CaseName(finished.pending().suite().name(), label.id());
        UnderWay ofCase = underWay.get(name);
        if (ofCase != null) {
            ofCase.trials.set(finished.trial().number() - 1, finished.trial());
            gate.get().update(name.suite(), new CaseResult(label, ofCase.trials));
            ofCase.awaited.remove(finished.trial().number());
            if (ofCase.awaited.isEmpty()) {
                underWay.remove(name);
            }
        }
    }

    @Override
    public long skippedCount() {
        return 0;
    }

    private Iterator<DrawnCase> read(List<TrialPlan.Batch> batches, boolean critical, Range<Long> ranks) {
        List<DrawnCase> cases = new ArrayList<>();
        for (TrialPlan.Batch batch : batches) {
            if (critical || needsMoreOf(batch)) {
                plan.openCases(
                                batch,
                                label -> label.critical() == critical
                                        && ranks.contains(rankOf(batch, label))
                                        && needs(batch, label))
                        .forEach(open -> cases.add(
                                new DrawnCase(rankOf(batch, open.result().label()), batch, open)));
            }
        }
        cases.sort(Comparator.comparingLong(DrawnCase::rank));
        return cases.iterator();
    }

    private long rankOf(TrialPlan.Batch batch, CaseLabel label) {
        return order.rankOf(batch.suite().name(), label.id());
    }

    private synchronized boolean needsMoreOf(TrialPlan.Batch batch) {
        return gate.get().needsMoreOf(batch.suite().name());
    }

    private synchronized boolean needs(TrialPlan.Batch batch, CaseLabel label) {
        return gate.get().needs(batch.suite().name(), label);
    }

    private synchronized Iterator<PendingTrial> handOut(DrawnCase drawn) {
        CaseResult result = drawn.open.result();
        Collection<PendingTrial> trials = drawn.open.byPlace().values();
        underWay.put(
                new CaseName(drawn.batch.suite().name(), result.label().id()),
                new UnderWay(
                        new ArrayList<>(result.trials()),
                        trials.stream()
                                .map(trial -> trial.earlier().number())
                                .collect(Collectors.toCollection(HashSet::new))));
        return trials.iterator();
    }
}
