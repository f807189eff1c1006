package io.trialgate.runtime.internal.release;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.internal.release.BuildRecord;
import io.trialgate.domain.internal.release.Candidate;
import io.trialgate.domain.internal.release.CaseName;
import io.trialgate.domain.internal.release.PromotionRule;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.release.ReleaseFacts;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.PromotionRefusedException;
import io.trialgate.runtime.internal.diff.CaseChanges;
import io.trialgate.runtime.internal.records.Baselines;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.store.Lineage;
import io.trialgate.store.Locks;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Gathers a build's record, asks {@link PromotionRule}, and records the promotion if it is allowed. It is used once. */
public final class Promoter {
    /** How many of the newest failed runs a promotion lists, and {@code verify} checks. */
    private static final int MAX_LISTED = 20;

    private final RunStore runStore;
    private final Clock clock;
    private final PromotionRequest approval;
    private final Map<String, String> blobDigests = new HashMap<>();
    private final Set<String> runsToVerify = new TreeSet<>();

    public Promoter(RunStore runStore, Clock clock, PromotionRequest approval) {
        this.runStore = runStore;
        this.clock = clock;
        this.approval = approval;
    }

    public Promotion promote(String id) {
        Promotion.Overruling override = approval.override();
        if (override != null && !override.expires().isAfter(clock.instant())) {
            throw new InvalidInputException("an override must expire in the future, not at " + override.expires());
        }
        try (Store.Lock unused = Locks.ofReleases(runStore)) {
            return promote(new Promotions(runStore.chain()), new RunState(runStore.require(id)));
        } catch (InvalidInputException damage) {
            throw new PromotionRefusedException(List.of(new Obstacle(
                    Obstacle.Kind.DAMAGED, String.valueOf(damage.getMessage()), "restore the store, or run it again")));
        }
    }

    private Promotion promote(Promotions promotions, RunState run) {
        RunFacts facts = new RunFacts(runStore, run);
        facts.withSources().forEach(this::addRunToVerify);
        run.baseline().filter(runStore.ids()::contains).map(runStore::require).ifPresent(this::addRunToVerify);
        run.outcome()
                .judges()
                .forEach(judge -> blobDigests.putAll(runStore.calibrations().blobs(judge.digest())));
        runStore.builds().addMissingRuns();

        String target = Sha256.of(run.manifest().target());
        Baselines baselines = new Baselines(runStore, clock);
        List<BuildRun> others = BuildRun.allOf(Set.of(target), "", run, runStore, promotions);
        ProductionCheck production = ProductionCheck.of(run, promotions, baselines);
        BuildRecord record = new BuildRecord(
                facts.candidate(),
                others.stream().map(BuildRun::summary).toList(),
                TrialPool.decide(run, others, List.of(baselines.inheritedFrom(run.stored()), production.baseline())),
                promotions.revocationsOf(target),
                production.production(),
                facts.soundness());
        List<Obstacle> obstacles = PromotionRule.obstacles(record, approval.accepted());
        if (obstacles.stream()
                .anyMatch(each -> approval.override() == null || !each.kind().isOverridable())) {
            throw new PromotionRefusedException(obstacles);
        }

        Lists.reverse(others).stream()
                .filter(other -> other.summary().decision() == Decision.FAIL)
                .limit(MAX_LISTED)
                .forEach(this::addRunToVerifyIfIntact);
        Lineage lineage = new Lineage();
        others.forEach(other -> lineage.add(other.asKnown(), other.records()));
        Value body = describe(run, facts, record.candidate())
                .put("override", override(obstacles, record.pool()))
                .put("production", record.production().run())
                .put("regressed", Value.from(Maps.transformValues(production.regressions(), Promoter::cases)))
                .put("dropped_critical", names(record.production().droppedCriticalCases()))
                .put("facts", facts(run, promotions).toValue())
                .put("other_runs", others.size())
                .put("failed_runs", failedRuns(others, promotions.dismissals()))
                .put(
                        Promotions.ADDRESS,
                        runStore.require(run.origin()).record().context().get(RunContext.TARGET_ADDRESS))
                .put(Promotions.RUNS_TO_VERIFY, Value.from(runsToVerify))
                .put(Lineage.KEY, lineage.store(runStore, run.id(), blobDigests))
                .build();
        return Promotions.from(runStore.chain().append(Promotions.PROMOTION, clock.instant(), body, blobDigests), null);
    }

    /** Cases are compared with those of the eval's last promotion, which its approver accepted. */
    private ReleaseFacts facts(RunState run, Promotions promotions) {
        List<String> changes = promotions.all().stream()
                .filter(each -> each.eval().equals(run.manifest().eval()))
                .findFirst()
                .map(last -> CaseChanges.between(runStore, last.run(), run.stored()))
                .orElse(List.of());
        return ReleaseFacts.of(run.manifest(), run.revisions().target(), changes);
    }

    /** {@code verify} checks every row of these runs. */
    private void addRunToVerify(StoredRun run) {
        Map<String, String> records = run.records();
        run.requireIntact();
        runsToVerify.add(run.record().id());
        blobDigests.putAll(records);
    }

    private void addRunToVerifyIfIntact(BuildRun failed) {
        try {
            addRunToVerify(runStore.require(failed.id()));
        } catch (InvalidInputException damage) {
            // Its failure has been counted, and a promotion that rested on its rows could never be verified.
        }
    }

    private Value.Builder describe(RunState run, RunFacts facts, Candidate candidate) {
        Value.Builder failures = Value.object();
        for (SuiteResult suite : run.outcome().suites()) {
            failures.put(
                    suite.name(),
                    Value.object()
                            .put("failing", cases(suite.failing()))
                            .put("unresolved", cases(suite.unresolved()))
                            .build());
        }
        return Value.object()
                .put("run", run.id())
                .put("eval", run.manifest().eval())
                .put("approver", approval.approver())
                .put("decision", Words.of(run.outcome().decision()))
                .put("digests", Value.from(run.manifest().digests()))
                .put("baseline", run.baseline().orElse(null))
                .put(
                        "rules",
                        Value.from(run.outcome().reasons().stream()
                                .map(reason -> ResultPhrases.mark(reason) + "  " + reason.text())
                                .toList()))
                .put(
                        "notes",
                        Value.from(facts.withSources()
                                .flatMap(each -> each.notes().stream())
                                .distinct()
                                .toList()))
                .put("accepted", failures.build())
                .put(Promotions.ACCEPTED_CRITICAL, names(candidate.criticalFailures()));
    }

    private Value override(List<Obstacle> setAside, List<Reason> pool) {
        Promotion.Overruling override = approval.override();
        return override == null
                ? Value.MISSING
                : Value.object()
                        .put("reason", override.reason())
                        .put("expires", override.expires().toString())
                        .put(
                                "set_aside",
                                Value.from(setAside.stream().map(Obstacle::text).toList()))
                        .put(Promotions.FAILED_IN_POOL, Value.list(Promotions.failedRules(pool)))
                        .build();
    }

    /** The newest runs that failed or were dismissed. */
    private static Value failedRuns(List<BuildRun> others, Map<String, Value> dismissals) {
        return Value.list(Lists.reverse(others).stream()
                .map(BuildRun::summary)
                .filter(run -> run.decision() == Decision.FAIL || !run.decisionCounts())
                .limit(MAX_LISTED)
                .map(run -> Value.object()
                        .put("run", run.id())
                        .put(
                                "differs_in",
                                Value.from(run.differences().stream()
                                        .map(Words::of)
                                        .toList()))
                        .put(
                                "dismissed",
                                run.decisionCounts() ? Value.MISSING : requireNonNull(dismissals.get(run.id())))
                        .build())
                .toList());
    }

    private static Value names(List<CaseName> cases) {
        return Value.from(cases.stream().map(CaseName::toString).toList());
    }

    private static Value cases(CaseIds ids) {
        return ids.count() == 0
                ? Value.MISSING
                : Value.object()
                        .put("count", ids.count())
                        .put("ids", Value.from(ids.first()))
                        .build();
    }
}
