package io.trialgate.runtime.internal.release;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.PruneResult.Cause;
import io.trialgate.runtime.internal.records.Baselines;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.store.BaselineRef;
import io.trialgate.store.Chain;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunOwners;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the runs to prune, so that nothing changes in what {@code promote} and {@code verify} say of those that stay. */
final class PruneSelection {
    /**
     * The little that is held of each run, since a store can have very many.
     *
     * @param test a digest of its whole manifest
     * @param version changes if the run is resumed or reviewed
     * @param failed true if it failed, or had failing trials and did not pass
     */
    record Summary(
            String id,
            String eval,
            String target,
            String test,
            String version,
            @Nullable String source,
            @Nullable String baseline,
            boolean failed,
            boolean critical,
            List<String> revisions) {}

    private final RunStore runStore;
    private final Clock clock;
    private final Promotions promotions;
    private final NavigableMap<String, Summary> all = new TreeMap<>();
    private final NavigableSet<String> chosen = new TreeSet<>();
    private final Map<String, Cause> spared = new TreeMap<>();

    PruneSelection(RunStore runStore, Clock clock, PruneRequest request) {
        this.runStore = runStore;
        this.clock = clock;
        this.promotions = new Promotions(runStore.chain());
        chooseOld(request);
        for (Promotion promotion : promotions.all()) {
            Chain.Entry entry = promotions.entryOf(promotion);
            entry.body().get(Promotions.RUNS_TO_VERIFY).items().forEach(run -> spare(run.text(), Cause.PROMOTION));
        }
        // Only these keep their baselines, or a line of runs that were each compared with the last could never be
        // pruned.
        all.values().stream()
                .filter(run -> !chosen.contains(run.id) && !spared.containsKey(run.id))
                .toList()
                .forEach(run -> spare(run.baseline, Cause.NEEDED));
        List.copyOf(chosen).forEach(this::spareIfInUseOrDamaged);
        Multimaps.index(all.values(), Summary::target).asMap().values().forEach(this::spareIfPooled);
        all.descendingMap().values().forEach(run -> spare(chosen.contains(run.id) ? null : run.source, Cause.NEEDED));
    }

    /** Newest first, so that a regrade goes before its source. */
    List<Summary> chosen() {
        return chosen.descendingSet().stream().map(all::get).toList();
    }

    Map<String, Cause> spared() {
        return Collections.unmodifiableMap(spared);
    }

    private void chooseOld(PruneRequest request) {
        Instant limit = clock.instant().minus(request.age());
        Multiset<List<Object>> counted = HashMultiset.create();
        for (String id : Lists.reverse(runStore.ids())) {
            try {
                runStore.open(id).ifPresent(run -> {
                    Summary summary = summaryOf(new RunState(run));
                    all.put(id, summary);
                    int newer = counted.add(List.of(summary.eval, run.record().isTry()), 1);
                    boolean isYoung =
                            !request.age().isZero() && run.record().started().isAfter(limit);
                    if (newer >= request.keep()
                            && !isYoung
                            && (request.eval() == null || request.eval().equals(summary.eval))) {
                        chosen.add(id);
                    }
                });
            } catch (InvalidInputException damage) {
                spared.put(id, Cause.DAMAGED);
            }
        }
        Set<String> evals = all.values().stream().map(Summary::eval).collect(Collectors.toSet());
        if (request.eval() != null && !evals.contains(request.eval())) {
            throw new InvalidInputException(Words.unknown("eval", request.eval(), evals));
        }
    }

    private Summary summaryOf(RunState run) {
        Outcome outcome = run.outcome();
        RegradeSource link = run.stored().record().regradeSource();
        boolean hasFailingTrials =
                outcome.suites().stream().anyMatch(suite -> suite.failing().count() > 0);
        return new Summary(
                run.id(),
                run.manifest().eval(),
                Sha256.of(run.manifest().target()),
                run.manifest().digest(),
                runStore.version(run.id()),
                link == null ? null : link.source(),
                run.stored().baseline().map(BaselineRef::name).orElse(null),
                outcome.decision() == Decision.FAIL
                        || run.isOverturned()
                        || (hasFailingTrials
                                && outcome.decision() != Decision.PASS
                                && !run.stored().record().isTry()),
                outcome.criticalFailures() > 0,
                link == null ? run.revisions().target() : List.of());
    }

    private void spareIfInUseOrDamaged(String id) {
        try {
            StoredRun run = runStore.require(id);
            if (run.result().isEmpty() && (run.openJob().isPresent() || new RunOwners(runStore).isOwned(id))) {
                spare(id, Cause.RUNNING);
                spare(run.baseline().map(BaselineRef::name).orElse(null), Cause.NEEDED);
            } else {
                run.requireIntact();
            }
        } catch (InvalidInputException damage) {
            spare(id, Cause.DAMAGED);
        }
    }

    /**
     * A failure can be outweighed only while its trials, and those that outweigh it, are there. A critical one cannot, so its record is enough,
     * unless a promotion has accepted it by name.
     */
    private void spareIfPooled(Collection<Summary> build) {
        List<Summary> staying =
                build.stream().filter(run -> !chosen.contains(run.id)).toList();
        if (staying.isEmpty() || staying.size() == build.size()) {
            return;
        }
        boolean promoted = staying.stream().anyMatch(run -> promotions.isPromoted(run.id));
        Map<String, Summary> newestOfEachTest =
                staying.stream().collect(Collectors.toMap(Summary::test, run -> run, (older, newer) -> newer));
        Set<String> recordIsEnough = build.stream()
                .filter(run -> run.critical && !promoted && chosen.contains(run.id))
                .map(Summary::id)
                .collect(Collectors.toSet());
        if (build.stream().anyMatch(run -> run.failed && (promoted || !run.critical))
                || newestOfEachTest.values().stream().anyMatch(run -> hasPoolAgainstIt(run, recordIsEnough))) {
            build.forEach(run -> spare(run.id, Cause.POOLED));
        }
    }

    private boolean hasPoolAgainstIt(Summary summary, Set<String> leftOut) {
        try {
            RunState run = new RunState(runStore.require(summary.id));
            return run.outcome().decision() == Decision.PASS
                    && TrialPool.decide(
                                    run,
                                    BuildRun.allOf(Set.of(summary.target), "", run, runStore, promotions).stream()
                                            .filter(other -> !leftOut.contains(other.id()))
                                            .toList(),
                                    List.of(new Baselines(runStore, clock).inheritedFrom(run.stored())))
                            .stream()
                            .anyMatch(reason -> reason.topic() != Reason.Topic.CRITICAL
                                    && (reason.decision() == Decision.FAIL
                                            || reason.decision() == Decision.INCONCLUSIVE));
        } catch (InvalidInputException damage) {
            return true;
        }
    }

    /** The models that answered in the runs that stay, for each build. */
    Map<String, Set<List<String>>> revisionsThatStay() {
        return all.values().stream()
                .filter(run -> !chosen.contains(run.id))
                .collect(Collectors.groupingBy(
                        Summary::target, Collectors.mapping(Summary::revisions, Collectors.toSet())));
    }

    private void spare(@Nullable String id, Cause cause) {
        if (id != null && chosen.remove(id)) {
            spared.put(id, cause);
        }
    }
}
